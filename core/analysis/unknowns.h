// The dimensions of sizes.h: which are equal, what they are called, and where they came from.
#pragma once

#include "ir/inference.h"

typedef struct {
  size_t equal_to; // itself, or an earlier or better known one
  int64_t size;    // or SIZE_FREE or SIZE_NAMED
  const char *name;
  Range origin;
  size_t axis;
} Unknown;

// A zeroed one has none.
typedef struct {
  Vec(Unknown) all;
  size_t letters;      // that have been tried as names
  int64_t conflict[2]; // the last two that could not be made equal
} Unknowns;

// These take, and give, a dimension as the shape rules see it. A real size stands for itself.
int64_t unknowns_add(Unknowns *self, Unknown unknown);
// The one that all its equals stand for. NULL for a real size.
Unknown *unknowns_find(Unknowns *self, int64_t dimension);
int64_t unknowns_size(Unknowns *self, int64_t dimension);
bool unknowns_equate(Unknowns *self, int64_t a, int64_t b);

void unknowns_spell(Unknowns *self, Arena *arena, Text *out, int64_t dimension);
// As type_print_as_shape does.
void unknowns_spell_type(Unknowns *self, Arena *arena, Text *out, const Type *type);
// A shape rule's message, with its types as Toy's shapes, and its unknowns by their names.
const char *unknowns_respell(Unknowns *self, Arena *arena, Str message);
