// The bufferization dialect: where tensors and buffers meet.
#pragma once

#include "dialects/dialect.h"

// clang-format off
#define BUFFERIZATION_OPS(X) \
  X(BUFFERIZATION_ALLOC_TENSOR) \
  X(BUFFERIZATION_DEALLOC_TENSOR) \
  X(BUFFERIZATION_TO_TENSOR) \
  X(BUFFERIZATION_TO_BUFFER) \
  X(BUFFERIZATION_MATERIALIZE) \
  X(BUFFERIZATION_CLONE)
// clang-format on

BUFFERIZATION_OPS(DECLARE_OP)
