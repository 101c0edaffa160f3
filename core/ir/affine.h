// Affine expressions, maps and sets. They are immutable, and live in an arena.
#pragma once

#include "support/text.h"

typedef enum {
  AFFINE_CONSTANT,
  AFFINE_DIM,
  AFFINE_SYMBOL,
  AFFINE_ADD,
  AFFINE_MULTIPLY,
  AFFINE_MOD,
  AFFINE_FLOORDIV,
  AFFINE_CEILDIV,
} AffineKind;

typedef struct AffineExpr {
  AffineKind kind;
  unsigned depth;
  int64_t value; // a constant, or the position of a dimension or symbol
  const struct AffineExpr *left, *right;
} AffineExpr;

typedef struct {
  size_t dim_count, symbol_count;
  const AffineExpr **results;
  size_t result_count;
  const bool *is_equality; // of a set only: whether each result is `== 0` and not `>= 0`
} AffineMap;

const AffineExpr *affine_leaf(Arena *arena, AffineKind kind, int64_t value);
bool affine_expr_has_dimension(const AffineExpr *self);
// Folds constants and identities.
const AffineExpr *affine_binary(Arena *arena, AffineKind kind, const AffineExpr *left,
                                const AffineExpr *right);

// A map whose results the caller fills in.
AffineMap *affine_map_new(Arena *arena, size_t dims, size_t symbols, size_t results);
// Result `i` is dimension `positions[i]`; NULL positions give the identity.
const AffineMap *affine_map_of_dims(Arena *arena, size_t dims, const size_t *positions,
                                    size_t count);
const AffineMap *affine_map_of_constants(Arena *arena, const int64_t *values, size_t count);

static inline size_t affine_map_input_count(const AffineMap *self) {
  return self->dim_count + self->symbol_count;
}

bool affine_map_equal(const AffineMap *a, const AffineMap *b);
bool affine_map_is_constant(const AffineMap *self, int64_t *value);

// `names` spells each dimension, then each symbol; NULL gives d0, d1, s0.
void affine_expr_print(Text *out, const AffineMap *map, const AffineExpr *expr,
                       const char *const *names);
// `affine_map<...>` or `affine_set<...>`.
void affine_map_print(Text *out, const AffineMap *self);
