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

// A private function with no body.
Op *build_declaration(Builder *builder, const char *name, Types inputs, Types results);
