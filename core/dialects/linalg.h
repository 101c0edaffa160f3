// The linalg dialect. Each structured op is a loop nest: indexing maps, and a body for one element.
#pragma once

#include "dialects/dialect.h"

// clang-format off
#define LINALG_OPS(X) \
  X(LINALG_GENERIC) \
  X(LINALG_FILL) \
  X(LINALG_COPY) \
  X(LINALG_TRANSPOSE) \
  X(LINALG_BROADCAST) \
  X(LINALG_MAP) \
  X(LINALG_REDUCE) \
  X(LINALG_ADD) \
  X(LINALG_SUB) \
  X(LINALG_MUL) \
  X(LINALG_DIV) \
  X(LINALG_MAX) \
  X(LINALG_MIN) \
  X(LINALG_ABS) \
  X(LINALG_NEGF) \
  X(LINALG_CEIL) \
  X(LINALG_FLOOR) \
  X(LINALG_EXP) \
  X(LINALG_LOG) \
  X(LINALG_SQRT) \
  X(LINALG_RSQRT) \
  X(LINALG_TANH) \
  X(LINALG_MATMUL) \
  X(LINALG_BATCH_MATMUL) \
  X(LINALG_MATVEC) \
  X(LINALG_VECMAT) \
  X(LINALG_DOT) \
  X(LINALG_CONV_1D) \
  X(LINALG_CONV_2D) \
  X(LINALG_SOFTMAX) \
  X(LINALG_INDEX) \
  X(LINALG_YIELD)
// clang-format on

LINALG_OPS(DECLARE_OP)

size_t linalg_input_count(const Op *op);
// One map per operand, from the loops to its indices.
const AffineMap *const *linalg_indexing_maps(Arena *arena, const Op *op);
// Whether a `linalg.matmul` reads its left (0) or right (1) operand transposed.
bool linalg_matmul_transposes(const Op *op, size_t operand);

// A named op, with its body. On tensors it has a result.
Op *build_linalg(Builder *builder, const OpInfo *info, Values inputs, Value *output);
Op *build_linalg_matmul(Builder *builder, Value *a, bool transposes_a, Value *b, bool transposes_b,
                        Value *output);
// The caller fills its body, and ends it with `linalg.yield`. It has a map for each operand, and
// for each loop whether it reduces; with NULL for both it is element-wise.
Op *build_linalg_generic(Builder *builder, Values inputs, Value *output,
                         const AffineMap *const *indexing, const bool *is_reduced);
