// The way from a file to LLVM that emit, run and build share, with the flags that watch it.
#pragma once

#include "cli/input.h"
#include "driver/stages.h"
#include "native/native.h"

typedef struct {
  const char *name;
  int64_t microseconds;
} Timing;

typedef struct {
  const Options *options;
  Input input;
  Diagnostics diagnostics; // of the passes and of LLVM
  Vec(Timing) timings;
  int64_t last_moment;
} Compilation;

// It takes over the input.
Compilation compilation_of(const Options *options, Input input);
// Opens the options' file. False after a message.
bool compilation_start(Compilation *self, const Options *options);
// Reports what is left to report, and frees it.
void compilation_finish(Compilation *self);

Pipeline compilation_pipeline(const Compilation *self, Goal goal);
PrintOptions compilation_print_options(const Compilation *self);
// Runs all passes; false if one fails, or the section has errors. The caller frees the stages.
bool compilation_lower(Compilation *self, size_t section, Goal goal, Stages *stages);
// With the built-in functions that the module needs. NULL after an error.
Native *compilation_translate(Compilation *self, const Module *module, bool tracks_origins);
// Records the time since the last step.
void compilation_note_time(Compilation *self, const char *name);
