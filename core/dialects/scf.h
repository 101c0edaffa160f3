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
  X(SCF_REDUCE) \
  X(SCF_REDUCE_RETURN) \
  X(SCF_FORALL) \
  X(SCF_IN_PARALLEL) \
  X(SCF_EXECUTE_REGION) \
  X(SCF_INDEX_SWITCH)
// clang-format on

SCF_OPS(DECLARE_OP)

// The attributes of a `scf.forall` with its lower bounds, upper bounds and steps.
extern const char *const FORALL_LISTS[3];

typedef struct {
  Values lower, upper, steps;
} Bounds;

typedef struct {
  Values counters, carried; // as the innermost body sees them
  Values results;
} ForNest;

// Moves the builder into a `scf.for` for each bound. With initial values, the caller ends the
// innermost body with a `scf.yield`.
ForNest enter_for_nest(Builder *builder, Bounds bounds, Values initial);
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
