// The driver that applies rules until none applies.
#pragma once

#include "ir/rewriter.h"

// Rules that undo or feed each other are stopped at a limit, and the IR is valid either way. These
// are the last that were applied then; none if they came to an end.
typedef struct {
  const Rule *items[4];
  size_t count;
} EndlessRules;

// Applies the rules of the records and of the registry, and erases dead ops, until nothing changes.
// Then gathers each function's constants, without duplicates, at its start.
EndlessRules rewrite_greedily(Module *module, bool may_reassociate);
// The same with only the user's rules, and no constant moves.
EndlessRules rewrite_by_patterns(Module *module);
// Erases the dead ops that `is_candidate` accepts (any for NULL), users first.
void erase_dead_ops(Module *module, bool (*is_candidate)(const Op *op));
