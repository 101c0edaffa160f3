// Valid MLIR must never be an error, and our records cover only the common forms of their ops.
#pragma once

#include "ir/op.h"

// Whether an op that has been read, but not verified, is a form that its record does not cover.
bool op_is_uncovered(Context *context, Op *op);
// For an op that may be foreign: why it is not the built-in one, or NULL.
const char *op_foreign_fault(Context *context, Arena *arena, Op *op);
