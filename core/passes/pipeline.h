// Which passes run, and in what order.
#pragma once

#include "passes/pass.h"

// How far the standard pipeline takes a module.
typedef enum { GOAL_NONE, GOAL_OPTIMIZED, GOAL_AFFINE, GOAL_LLVM } Goal;

typedef Vec(PassCall) PassList;

// The chosen passes, and then the standard ones that the IR still needs to reach the goal.
typedef struct {
  const PassSettings *settings;
  Goal goal;
  PassList chosen; // borrowed
  bool has_opened;
  size_t next_chosen, next_step;
} Pipeline;

// Whether a pass comes next that knows only our own ops.
bool pipeline_needs_built_in_ops(const Pipeline *self);
// Looks at the IR as it now is to find the next pass. That is NULL at the end.
PassCall pipeline_next(Pipeline *self, const Module *module);

// Reads `a,b,c`, also as MLIR nests it, `builtin.module(a,func.func(b{option}))`, or as flags,
// `--a --b=option`. Returns false, and the word that names no pass (empty for a misplaced bracket),
// if the text is wrong. The list borrows from the text.
bool pipeline_parse(Str text, PassList *passes, Str *unknown);
