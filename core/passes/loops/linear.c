#include "passes/loops/linear.h"

#include "dialects/affine.h"

// Sums and products of two numbers below this cannot overflow.
#define LARGEST_NUMBER INT64_C(2147483647)

// Each application that is looked through can double the work.
enum { MOST_LEAVES = 256 };

typedef struct {
  Linear *sum;
  int leaves_left;
} Summing;

static bool is_small(Linear *self, int64_t number) {
  self->is_unknown |= number > LARGEST_NUMBER || number < -LARGEST_NUMBER;
  return !self->is_unknown;
}

static void add_term(Linear *self, int64_t factor, const Value *value) {
  size_t i = 0;
  while (i < self->count && self->terms[i].value != value)
    i++;
  self->is_unknown |= i == MOST_TERMS;
  if (self->is_unknown)
    return;
  self->count += i == self->count;
  self->terms[i].value = value;
  self->terms[i].factor += factor;
  is_small(self, self->terms[i].factor);
}

static void add_constant(Linear *self, int64_t factor, int64_t number) {
  if (is_small(self, number) && is_small(self, self->constant))
    self->constant += factor * number;
}

static void add_value(Summing *self, int64_t factor, const Value *value);

static void add_expr(Summing *self, int64_t factor, const AffineMap *map, const AffineExpr *expr,
                     const Use *operands) {
  if (!is_small(self->sum, factor))
    return;
  if (expr->kind == AFFINE_CONSTANT) {
    add_constant(self->sum, factor, expr->value);
  } else if (expr->kind == AFFINE_DIM || expr->kind == AFFINE_SYMBOL) {
    size_t skipped = expr->kind == AFFINE_SYMBOL ? map->dim_count : 0;
    add_value(self, factor, operands[skipped + (size_t)expr->value].value);
  } else if (expr->kind == AFFINE_ADD) {
    add_expr(self, factor, map, expr->left, operands);
    add_expr(self, factor, map, expr->right, operands);
  } else if (expr->kind == AFFINE_MULTIPLY && expr->right->kind == AFFINE_CONSTANT &&
             is_small(self->sum, expr->right->value)) {
    add_expr(self, factor * expr->right->value, map, expr->left, operands);
  } else {
    self->sum->is_unknown = true;
  }
}

static void add_value(Summing *self, int64_t factor, const Value *value) {
  int64_t number;
  const AffineMap *map = op_is(value->op, &AFFINE_APPLY) ? op_attr(value->op, "map")->map : NULL;
  if (self->leaves_left-- <= 0)
    self->sum->is_unknown = true;
  else if (value_is_integer(value, &number))
    add_constant(self->sum, factor, number);
  else if (map)
    add_expr(self, factor, map, map->results[0], value->op->operands);
  else
    add_term(self->sum, factor, value);
}

void linear_add_result(Linear *self, int64_t factor, const AffineMap *map, size_t result,
                       const Op *op, size_t first) {
  add_expr(&(Summing){self, MOST_LEAVES}, factor, map, map->results[result],
           op->operand_count ? op->operands + first : NULL);
}

void linear_add_value(Linear *self, int64_t factor, const Value *value) {
  add_value(&(Summing){self, MOST_LEAVES}, factor, value);
}

int64_t linear_factor(const Linear *self, const Value *value) {
  for (size_t i = 0; i < self->count; i++)
    if (self->terms[i].value == value)
      return self->terms[i].factor;
  return 0;
}
