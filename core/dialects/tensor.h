// The tensor dialect.
#pragma once

#include "dialects/dialect.h"

// clang-format off
#define TENSOR_OPS(X) \
  X(TENSOR_EMPTY) \
  X(TENSOR_EXTRACT) \
  X(TENSOR_INSERT) \
  X(TENSOR_FROM_ELEMENTS) \
  X(TENSOR_SPLAT) \
  X(TENSOR_CAST) \
  X(TENSOR_DIM) \
  X(TENSOR_GENERATE) \
  X(TENSOR_YIELD) \
  X(TENSOR_EXTRACT_SLICE) \
  X(TENSOR_INSERT_SLICE) \
  X(TENSOR_COLLAPSE_SHAPE) \
  X(TENSOR_EXPAND_SHAPE)
// clang-format on

TENSOR_OPS(DECLARE_OP)
