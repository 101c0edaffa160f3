// The func dialect.
#pragma once

#include "dialects/dialect.h"

// clang-format off
#define FUNC_OPS(X) \
  X(FUNC_FUNC) \
  X(FUNC_CALL) \
  X(FUNC_RETURN)
// clang-format on

FUNC_OPS(DECLARE_OP)
