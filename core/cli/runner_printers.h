// Writes the runner's `printMemref...` functions as MLIR text, to go with
// native/runtime/runner.mlir.
#pragma once

#include "ir/op.h"

// Adds those that the module declares, and the `@element` that they need. With none, that is empty.
void runner_printers_write(Text *out, const Op *module);
// The same for `printMemrefF32` and for `print_memref_f32`, as it was called in 2020.
Str runner_name_key(Arena *arena, Str name);
