// The numbers in small tensors, computed through the ops' `evaluate` hooks under a budget of work.
#pragma once

#include "analysis/shapes.h"

typedef struct {
  Map known; // from a value to a dense attribute, or to an array of them for a struct
  // Whether these are the only values that the instance ever has. If it is called from several
  // places, they are those of the first call.
  bool is_only_call;
} KnownValues;

// `instance` is NULL for a function with no shapes to infer. Attributes go to the arena.
KnownValues known_values_new(Context *context, Arena *arena, const Op *function,
                             const Instance *instance);
void known_values_free(KnownValues *self);
// NULL if it is too large, too costly or not known before the program runs.
const Attr *known_value(const KnownValues *self, const Value *value);
