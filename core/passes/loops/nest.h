// The loop nests that the affine passes understand.
#pragma once

#include "passes/buffers/aliasing.h"

// Loops from 0 to a constant, one directly in the other, around loads, stores and arithmetic.
typedef struct {
  size_t depth;
  Op *loops[LIMIT_RANK];
  int64_t trips[LIMIT_RANK];
  Block *body;
  size_t size; // of the body, in ops
} Nest;

bool nest_match(Op *op, Nest *nest);
int64_t nest_iterations(const Nest *self);
// The loop whose counter an index of an access is; `depth` for any other index.
size_t nest_loop_of(const Nest *self, const Op *access, size_t dimension);
// Whether each iteration reaches an element of its own: the indices are the counters, in any order.
bool nest_covers(const Nest *self, const Op *access);
// Whether an iteration of one nest can meet, in memory, only the same iteration of the other. Of a
// nest with itself, this says that its iterations may run in any order.
bool nests_are_aligned(Aliasing *aliasing, const Nest *a, const Nest *b);
