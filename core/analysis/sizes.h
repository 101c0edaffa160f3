// What a function's shapes are for all sizes. Its dimensions are unknowns, which the ops' own shape
// rules make equal. Named ones must stay free of each other, and of numbers.
//
// To those rules an unknown is a size past any real one, in a type of this analysis's own.
#pragma once

#include "analysis/shapes.h"

typedef struct Sizes Sizes;

// The function must have a base instance.
Sizes *sizes_new(const Context *context, const Function *function);
void sizes_delete(Sizes *self);

// Its errors, if it has named dimensions; else a warning if no call could satisfy it. The ranges
// are relative to the function's offset.
const Diagnostics *sizes_diagnostics(const Sizes *self);
// `<n, m>` for a value of the function; NULL if nothing is known. Sizes with no name get the next
// free letter as they are first spelled.
const char *sizes_spell(Sizes *self, Arena *arena, const Value *value);
