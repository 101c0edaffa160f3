// The vector dialect.
#pragma once

#include "dialects/dialect.h"

// clang-format off
#define VECTOR_OPS(X) \
  X(VECTOR_LOAD) \
  X(VECTOR_STORE) \
  X(VECTOR_MASKEDLOAD) \
  X(VECTOR_MASKEDSTORE) \
  X(VECTOR_TRANSFER_READ) \
  X(VECTOR_TRANSFER_WRITE) \
  X(VECTOR_CONSTANT_MASK) \
  X(VECTOR_CREATE_MASK) \
  X(VECTOR_BROADCAST) \
  X(VECTOR_TRANSPOSE) \
  X(VECTOR_SHAPE_CAST) \
  X(VECTOR_FMA) \
  X(VECTOR_OUTERPRODUCT) \
  X(VECTOR_EXTRACT) \
  X(VECTOR_INSERT) \
  X(VECTOR_SHUFFLE) \
  X(VECTOR_REDUCTION) \
  X(VECTOR_PRINT)
// clang-format on

VECTOR_OPS(DECLARE_OP)

// The case of an attribute such as `#vector.kind<add>`, or `fallback` if the op has none.
Str vector_keyword(const Op *op, const char *attr, const char *fallback);
// For the shuffles of this dialect and of the llvm dialect.
const Type *shuffle_result_type(Context *context, const Op *op);
void shuffle_verify(Check *check, const Op *op);
