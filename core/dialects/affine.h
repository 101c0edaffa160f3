// The affine dialect: loops and memory accesses whose bounds and indices can be analysed.
#pragma once

#include "dialects/dialect.h"

// clang-format off
#define AFFINE_OPS(X) \
  X(AFFINE_FOR) \
  X(AFFINE_PARALLEL) \
  X(AFFINE_IF) \
  X(AFFINE_YIELD) \
  X(AFFINE_LOAD) \
  X(AFFINE_STORE) \
  X(AFFINE_VECTOR_LOAD) \
  X(AFFINE_VECTOR_STORE) \
  X(AFFINE_PREFETCH) \
  X(AFFINE_APPLY) \
  X(AFFINE_MIN) \
  X(AFFINE_MAX)
// clang-format on

AFFINE_OPS(DECLARE_OP)

// A loop between constants; moves the builder into it, and returns its counter.
Value *enter_affine_for(Builder *builder, int64_t upper);
Op *build_affine_for(Builder *builder, const AffineMap *lower, Values lower_operands,
                     const AffineMap *upper, Values upper_operands, int64_t step);
// A NULL map takes the indices as they are.
Value *build_affine_load(Builder *builder, Value *memref, const AffineMap *map, Values indices);
Op *build_affine_store(Builder *builder, Value *value, Value *memref, const AffineMap *map,
                       Values indices);

// Whether the op is an `affine.for` from 0 to a constant by 1, with no results.
bool affine_is_simple_loop(const Op *op, int64_t *trip_count);

// The names of the reductions of `affine.parallel`, in the order of their numbers.
#define AFFINE_REDUCTIONS \
  "addf addi andi assign maximumf maxnumf maxs maxu minimumf minnumf mins minu mulf muli ori xori"
// The name of the one that gives a result.
Str affine_reduction(const Op *parallel, size_t result);

// `affine.load` and `affine.store`. The helpers below serve the vector accesses and the prefetch
// too.
static inline bool affine_is_access(const Op *op) {
  return op_is(op, &AFFINE_LOAD) || op_is(op, &AFFINE_STORE);
}

static inline size_t affine_memref_position(const Op *access) {
  return op_is(access, &AFFINE_STORE) || op_is(access, &AFFINE_VECTOR_STORE);
}

static inline Value *affine_memref(const Op *access) {
  return op_operand(access, affine_memref_position(access));
}

// The value that an index is, or NULL if it is any other expression.
Value *affine_index(const Op *access, size_t dimension);
// Whether two accesses have the same indices.
bool affine_same_indices(const Op *a, const Op *b);
