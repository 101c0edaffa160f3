// The scf dialect: structured loops and conditionals.
#pragma once

#include "dialects/dialect.h"

// clang-format off
#define SCF_OPS(X) \
  X(SCF_FOR) \
  X(SCF_IF) \
  X(SCF_WHILE) \
  X(SCF_CONDITION) \
  X(SCF_YIELD) \
  X(SCF_PARALLEL) \
  X(SCF_REDUCE)
// clang-format on

SCF_OPS(DECLARE_OP)

// Counts in `index`. With initial values, the caller ends the body with a `scf.yield`.
Op *build_for(Builder *builder, Value *lower, Value *upper, Value *step, Values initial);
// A loop from 0; moves the builder into it, and returns its counter.
Value *enter_for(Builder *builder, Value *upper, int64_t step);
// Likewise, but the iterations may run in any order or at once.
Value *enter_parallel(Builder *builder, int64_t count);
// With no results and no `else`; returns a builder inside it.
Builder build_if(Builder *builder, Value *condition);
// Adds an `else` to the `scf.if` that the builder is in; returns a builder inside it.
Builder build_else(Builder *then);
