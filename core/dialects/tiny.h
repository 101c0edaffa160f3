// The tiny dialect: four ops on ranked tensors.
#pragma once

#include "dialects/dialect.h"

// clang-format off
#define TINY_OPS(X) \
  X(TINY_CONSTANT) \
  X(TINY_ADD) \
  X(TINY_MUL) \
  X(TINY_MATMUL)
// clang-format on

TINY_OPS(DECLARE_OP)
