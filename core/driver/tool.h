// Another compiler's `mlir-opt`: finding it, running it, and telling its passes from its flags.
#pragma once

#include "driver/run_line.h"

typedef struct {
  const char *name; // as it was asked for
  const char *path;
  int64_t seconds; // that one run may take
} Tool;

// A name without a slash is sought in the build folders beside and above a file, on PATH, and in
// LLVM's folder. NULL if there is no such program.
const char *tool_find(Arena *arena, const char *name, const char *beside, const char *llvm_folder);

typedef struct {
  Text output;
  const char *error; // one line, or NULL
  int64_t microseconds;
} ToolRun;

// The caller frees the output.
ToolRun tool_run(const Tool *self, Arena *arena, Words flags, Str input);

typedef struct {
  const char *name;
  const char *spelling; // as it is typed in a pipeline, with what it is nested in
  const char *flag;     // that runs this pass alone
} ToolPass;

// A command line, taken apart so that each pass can run by itself.
typedef struct {
  Words settings; // the flags that every run gets
  Vec(ToolPass) passes;
  const char *error;
} ToolPlan;

// Runs the tool once, for its help. Files, and flags that would change where or how the result is
// written, are left out.
ToolPlan tool_plan(const Tool *self, Arena *arena, Words arguments);
