// What the editor shows of a function's shapes for all sizes.
#pragma once

#include "analysis/sizes.h"
#include "ide/place.h"

// NULL unless the function has named dimensions. The caller deletes it.
Sizes *named_sizes_of(const Unit *unit, const Op *function);
// The value that a Toy function returns, or NULL.
const Value *returned_value(const Op *function);

// What the body of a Toy function demands of its parameters, and gives.
typedef struct {
  const char *label; // `(x<n, k>, w<k, m>) -> <n, m>`; NULL if that says nothing new
  Edits edits;       // that write the parameters' shapes down
} Demands;

// The place is that of the function's name in its definition.
Demands demands_of(Place definition, Arena *arena);
