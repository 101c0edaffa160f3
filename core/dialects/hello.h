// The hello dialect: the smallest one that does something.
#pragma once

#include "dialects/dialect.h"

// clang-format off
#define HELLO_OPS(X) \
  X(HELLO_CONSTANT) \
  X(HELLO_PRINT) \
  X(HELLO_WORLD)
// clang-format on

HELLO_OPS(DECLARE_OP)
