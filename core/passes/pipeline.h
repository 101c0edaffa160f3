// Which passes run, and in what order.
#pragma once

#include "passes/pass.h"

// How far the standard pipeline takes a module.
typedef enum { GOAL_NONE, GOAL_OPTIMIZED, GOAL_AFFINE, GOAL_LLVM } Goal;

typedef Vec(const Pass *) PassList;

// The chosen passes, and then the standard ones that the IR still needs to reach the goal.
typedef struct {
  const PassOptions *options;
  Goal goal;
  PassList chosen; // borrowed
  size_t next_opening, next_chosen, next_step;
} Pipeline;

// Looks at the IR as it now is to find the next pass. NULL at the end.
const Pass *pipeline_next(Pipeline *self, const Module *module);

// Reads `a,b,c`, also as MLIR nests it: `builtin.module(a,func.func(b{option}))`. Returns false,
// and the word that names no pass (empty for a misplaced bracket), if the text is wrong.
bool pipeline_parse(Str text, PassList *passes, Str *unknown);
