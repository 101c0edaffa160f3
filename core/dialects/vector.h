// The vector dialect.
#pragma once

#include "dialects/dialect.h"

// clang-format off
#define VECTOR_OPS(X) \
  X(VECTOR_LOAD) \
  X(VECTOR_STORE) \
  X(VECTOR_MASKEDLOAD) \
  X(VECTOR_MASKEDSTORE) \
  X(VECTOR_GATHER) \
  X(VECTOR_SCATTER) \
  X(VECTOR_EXPANDLOAD) \
  X(VECTOR_COMPRESSSTORE) \
  X(VECTOR_TYPE_CAST) \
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
  X(VECTOR_MULTI_REDUCTION) \
  X(VECTOR_CONTRACT) \
  X(VECTOR_EXTRACT_STRIDED_SLICE) \
  X(VECTOR_INSERT_STRIDED_SLICE) \
  X(VECTOR_BITCAST) \
  X(VECTOR_FROM_ELEMENTS) \
  X(VECTOR_STEP) \
  X(VECTOR_PRINT)
// clang-format on

VECTOR_OPS(DECLARE_OP)

extern const AttrInfo VECTOR_KIND, VECTOR_ITERATOR_TYPE;
// A number, or a vector.
extern const Constraint T_LANES;

// Of the offsets, sizes or strides of a slice, which may be fewer than its dimensions.
int64_t vector_list_entry(const Op *op, const char *list, size_t index, int64_t fallback);
// A contraction or reduction as loops, with a map for each operand. False if they do not fit.
bool vector_loops(Arena *arena, const Op *op, Shape *sizes, const AffineMap **maps);
// The type of a transfer's mask. `places` learns which dimension of the vector each of its own is.
const Type *transfer_mask_type(Context *context, const Op *op, size_t *places);
// The case of an attribute such as `#vector.kind<add>`, or `fallback` if the op has none.
Str vector_keyword(const Op *op, const char *attr, const char *fallback);
// For the shuffles of this dialect and of the llvm dialect.
const Type *shuffle_result_type(Context *context, const Op *op);
void shuffle_verify(Check *check, const Op *op);
