// Ops that others can express are rewritten to those, so that a lowering need not know them.
#pragma once

#include "passes/pass.h"

typedef enum {
  DECOMPOSE_TENSORS, // all that work on tensors
  DECOMPOSE_LINALG,
  DECOMPOSE_LOOPS,
} Decomposition;

bool decompose(PassRun *run, Decomposition which);
