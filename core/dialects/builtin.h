// The builtin dialect: modules, and the casts that conversions leave.
#pragma once

#include "dialects/dialect.h"

// clang-format off
#define BUILTIN_OPS(X) \
  X(BUILTIN_MODULE) \
  X(BUILTIN_CAST)
// clang-format on

BUILTIN_OPS(DECLARE_OP)

// An empty module, as an op and with an arena of its own.
Op *build_module(Builder *builder);
Module *module_new(Context *context);
