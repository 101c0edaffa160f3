// Another compiler's `mlir-opt`: running it, and telling its passes from its flags.
#pragma once

#include "driver/run_line.h"
#include "platform/process.h"
#include "support/diagnostic.h"

typedef struct {
  const char *name; // as it was asked for
  const char *path;
  int64_t seconds;    // that one run may take
  bool joins_errors;  // with its output
  const char *folder; // that it works in; NULL for ours
} Tool;

typedef struct {
  Text output, errors;
  const char *error; // one line, or NULL
  bool has_ended;    // by itself, and so has a status
  ProcessStatus status;
  int64_t microseconds;
} ToolRun;

ToolRun tool_run(const Tool *self, Arena *arena, Words flags, Str input);
ToolRun tool_run_for_help(const Tool *self, Arena *arena, const char *flag);
void tool_run_free(ToolRun *self);

typedef struct {
  const char *name;
  const char *spelling; // as it is typed in a pipeline, with what it is nested in
  const char *flag;     // that runs this pass alone
} ToolPass;

// A command line, taken apart so that each pass can run by itself.
typedef struct {
  Words settings; // the flags that every run gets
  Vec(ToolPass) passes;
  Words whole; // all flags, for one run whose messages are wanted
  const char *error;
} ToolPlan;

// Runs the tool once, for its help. Files, and flags that would change where or how the result is
// written, are left out.
ToolPlan tool_plan(const Tool *self, Arena *arena, Words arguments);

// Runs one command line on the input, and adds what the tool says about it. Returns why the tool
// could not do that, or NULL. A place in `input` is taken for the same place in `source`.
const char *tool_check(const Tool *self, Words arguments, Str input, const Source *source,
                       Diagnostics *out);
