// What all IR of one document shares: its uniqued types, and the registry that it was read with.
#pragma once

#include "ir/registry.h"

typedef struct {
  Registry *registry; // borrowed
  Arena arena;
  Map types;             // by spelling
  Map plain_types;       // those of dialects that have no parameters, by their record
  Map opaque_ops;        // the records of ops that the registry lacks, by name
  Text spelling;         // scratch space for type look-ups
  Words wanted_dialects; // of which something was read that has no record
  // The types that are asked for all the time, once they have been.
  const struct Type *unknown, *index, *i64, *f64, *any_f64_tensor;
} Context;

Context *context_new(Registry *registry);
void context_delete(Context *self);
void context_want_dialect(Context *self, Str name);
