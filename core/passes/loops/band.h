// Bands of loops with any bounds, and what forbids running their iterations in another order.
#pragma once

#include "passes/buffers/aliasing.h"
#include "passes/pass.h"

enum { LONGEST_STEP = 1 << 24 }; // so that an option's number times a step cannot overflow

// `affine.for` ops that carry no values, each the only op in the one before.
typedef struct {
  size_t depth;
  Op *loops[LIMIT_RANK];
} Band;

// The longest one that starts with this op. Its depth may be 0.
Band band_starting_at(Op *op);
// The `affine.for` ops that no other encloses. The caller frees the list.
OpList outermost_loops(const Op *root);
bool loop_bounds_use(const Op *loop, const Op *outer);

typedef struct {
  const AffineMap *map;
  Values operands;
} Bound;

Bound loop_bound(Arena *arena, const Op *loop, bool is_upper);
void loop_set_bounds(Builder *builder, Op *loop, Bound lower, Bound upper, Values initial);
// How often it runs, if that is the same whatever its bounds' operands are; else negative.
int64_t loop_trip_count(const Op *loop);

// What forbids running the band in the order of `positions`, which has the new place of each loop;
// or, for NULL, in tiles. NULL if nothing does.
const char *band_find_obstacle(const Band *self, Builder *builder, Aliasing *aliasing,
                               const int64_t *positions);

// Builds a loop over strips of `size` iterations, moves the builder into it, and confines the loop
// to one strip. The caller moves it there.
void loop_strip_mine(Builder *builder, Op *loop, int64_t size, bool is_parallel);
