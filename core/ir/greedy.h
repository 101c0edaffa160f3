// The driver that applies rules until none applies.
#pragma once

#include "ir/rewriter.h"

// Applies the rules of the records and of the registry, and erases dead ops, until nothing changes.
// Then gathers each function's constants, without duplicates, at its start.
//
// Rules that undo or feed each other are stopped at a limit. The result is then the one that was
// applied last, and else NULL. The IR is valid either way.
const Rule *rewrite_greedily(Module *module, bool may_reassociate);
// Erases the dead ops that `is_candidate` accepts (any for NULL), users first.
void erase_dead_ops(Module *module, bool (*is_candidate)(const Op *op));
