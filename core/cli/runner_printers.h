// Writes the runner's `printMemref...` functions as MLIR text, to go with
// native/runtime/runner.mlir.
#pragma once

#include "ir/op.h"

// Adds those that the module declares, and the `@element` that they need. With none, that is empty.
void runner_printers_write(Text *out, const Op *module);
// `print_memref_f32`, as it was called in 2020, is `printMemrefF32`.
bool runner_is_same_name(const char *a, const char *b);
