// The greedy rewrite driver.
#pragma once

#include "ir/builder.h"

// Applies each op's `fold` and `canonicalize` hooks and erases dead ops until nothing changes.
// Then gathers each function's constants, without duplicates, at its start.
void rewrite_greedily(Module *module, bool may_reassociate);

// Erases the dead ops inside `root` that `is_candidate` accepts (any for NULL), users first.
void erase_dead_ops(Op *root, bool (*is_candidate)(const Op *op));
