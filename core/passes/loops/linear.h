// Affine expressions as sums of values, in which two can be compared.
#pragma once

#include "ir/op.h"

enum { MOST_TERMS = 12 };

typedef struct {
  struct {
    const Value *value;
    int64_t factor;
  } terms[MOST_TERMS];
  size_t count;
  int64_t constant;
  bool is_unknown; // it divides, or is too long or too large
} Linear;

// Adds `factor` times a result of a map, whose operands are the op's from `first` on.
void linear_add_result(Linear *self, int64_t factor, const AffineMap *map, size_t result,
                       const Op *op, size_t first);
// Looks through constants and `affine.apply`.
void linear_add_value(Linear *self, int64_t factor, const Value *value);
int64_t linear_factor(const Linear *self, const Value *value);
