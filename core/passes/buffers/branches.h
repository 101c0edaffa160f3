// Buffers in a region of several blocks.
#pragma once

#include "ir/rewriter.h"

// Where tensors go from one block to another, gives each way of a conditional branch a block of its
// own. That is where a buffer is then copied for the target, or freed on that way alone.
void give_edges_blocks(Module *module);

// A zeroed one is ready.
typedef struct {
  Arena arena;
  Map predecessors, regions;
} Branches;

void branches_free(Branches *self);
// The ops before which a value of `home` has just died, given the other blocks that use it: one on
// each path. Empty if some path has no place of its own for that.
OpList branches_ends_of_life(Branches *self, Block *home, const OpList *users);
