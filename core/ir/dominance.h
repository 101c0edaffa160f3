// Which blocks of a region every path to another must pass through.
#pragma once

#include "ir/op.h"

typedef struct {
  struct DominatorNode *nodes; // by the blocks' `order`
} Dominance;

// Numbers the region's blocks.
Dominance dominance_new(Region *region);
void dominance_free(Dominance *self);
// Every block dominates itself, and any block that cannot be reached.
bool dominance_holds(const Dominance *self, const Block *a, const Block *b);
