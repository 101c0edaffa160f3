// Sets of operations in which those that compute the same thing count as one.
#pragma once

#include "ir/op.h"

// A zeroed set is empty. Operands of its ops must not change while they are in it.
typedef struct {
  Map buckets;
  Arena arena;
  const char *ignored;
} OpSet;

void op_set_free(OpSet *self);
// Returns the equivalent op that is in the set, after adding this one if there is none.
Op *op_set_intern(OpSet *self, Op *op);
// Takes out the op, which must be the last one added among its equals in hash.
void op_set_remove(OpSet *self, const Op *op);
