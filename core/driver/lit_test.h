// Runs a `RUN` line as lit would, but with no shell, and only programs of a compiler's tests.
#pragma once

#include "driver/run_line.h"
#include "support/diagnostic.h"

// Why the line cannot be run, wherever its programs are; or NULL.
const char *lit_line_refusal(Arena *arena, const RunLine *line);

typedef struct {
  RunPaths paths;
  const Source *source;
  const char *toyc; // what that name stands for
  int64_t seconds;  // for each command
} LitTest;

// Whether it passes. If not, there is an error on the line at fault, or else on the RUN line.
bool lit_line_run(const LitTest *test, const RunLine *line, Diagnostics *out);
