// What all IR of one document shares: its uniqued types and the known operations.
#pragma once

#include "support/map.h"
#include "support/text.h"

typedef struct OpInfo OpInfo;

typedef struct {
  const char *name, *summary;
  const OpInfo *const *ops; // ends with NULL
  bool is_complete;         // an unknown op of this dialect is probably a typo
} Dialect;

typedef struct {
  Arena arena;
  Map types;                      // by spelling
  Map ops;                        // by every spelling that is read
  Text spelling;                  // scratch space for type look-ups
  const Dialect *const *dialects; // ends with NULL
  // The types that are asked for all the time, once they have been.
  const struct Type *unknown, *index, *i64, *f64, *pointer, *any_f64_tensor;
} Context;

Context *context_new(const Dialect *const *dialects);
void context_delete(Context *self);
// Takes today's name, a short name or an old one. NULL for an unknown op.
const OpInfo *context_find_op(const Context *self, Str name);
