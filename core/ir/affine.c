#include "ir/affine.h"

const AffineExpr *affine_leaf(Arena *arena, AffineKind kind, int64_t value) {
  return ARENA_COPY(arena, (&(AffineExpr){.kind = kind, .value = value}), 1);
}

static bool fold_constants(AffineKind kind, int64_t a, int64_t b, int64_t *result) {
  if (kind == AFFINE_ADD)
    return !__builtin_add_overflow(a, b, result) && *result != INT64_MIN;
  if (kind == AFFINE_MULTIPLY)
    return !__builtin_mul_overflow(a, b, result) && *result != INT64_MIN;
  if (b <= 0)
    return false;
  int64_t remainder = a % b;
  *result = kind == AFFINE_MOD        ? remainder + (remainder < 0 ? b : 0)
            : kind == AFFINE_FLOORDIV ? a / b - (remainder < 0)
                                      : a / b + (remainder > 0);
  return true;
}

const AffineExpr *affine_binary(Arena *arena, AffineKind kind, const AffineExpr *left,
                                const AffineExpr *right) {
  bool commutes = kind == AFFINE_ADD || kind == AFFINE_MULTIPLY;
  if (commutes && left->kind == AFFINE_CONSTANT && right->kind != AFFINE_CONSTANT) {
    const AffineExpr *constant = left;
    left = right;
    right = constant;
  }
  if (right->kind == AFFINE_CONSTANT) {
    int64_t folded;
    if (left->kind == AFFINE_CONSTANT && fold_constants(kind, left->value, right->value, &folded))
      return affine_leaf(arena, AFFINE_CONSTANT, folded);
    if (kind != AFFINE_MOD && right->value == (kind == AFFINE_ADD ? 0 : 1))
      return left;
    if (commutes && left->kind == kind && left->right->kind == AFFINE_CONSTANT &&
        fold_constants(kind, left->right->value, right->value, &folded))
      return affine_binary(arena, kind, left->left, affine_leaf(arena, AFFINE_CONSTANT, folded));
  }
  AffineExpr expr = {kind, MAX(left->depth, right->depth) + 1, 0, left, right};
  return ARENA_COPY(arena, &expr, 1);
}

AffineMap *affine_map_new(Arena *arena, size_t dims, size_t symbols, size_t results) {
  AffineMap map = {dims, symbols, ARENA_ARRAY(arena, const AffineExpr *, results), results, NULL};
  return ARENA_COPY(arena, &map, 1);
}

const AffineMap *affine_map_of_dims(Arena *arena, size_t dims, const size_t *positions,
                                    size_t count) {
  AffineMap *map = affine_map_new(arena, dims, 0, count);
  for (size_t i = 0; i < count; i++)
    map->results[i] = affine_leaf(arena, AFFINE_DIM, (int64_t)(positions ? positions[i] : i));
  return map;
}

const AffineMap *affine_map_of_constants(Arena *arena, const int64_t *values, size_t count) {
  AffineMap *map = affine_map_new(arena, 0, 0, count);
  for (size_t i = 0; i < count; i++)
    map->results[i] = affine_leaf(arena, AFFINE_CONSTANT, values[i]);
  return map;
}

static bool expr_equal(const AffineExpr *a, const AffineExpr *b) {
  return a->kind == b->kind && a->value == b->value &&
         (!a->left || (expr_equal(a->left, b->left) && expr_equal(a->right, b->right)));
}

bool affine_map_equal(const AffineMap *a, const AffineMap *b) {
  bool equal = a->dim_count == b->dim_count && a->symbol_count == b->symbol_count &&
               a->result_count == b->result_count && !a->is_equality == !b->is_equality;
  for (size_t i = 0; equal && i < a->result_count; i++)
    equal = expr_equal(a->results[i], b->results[i]) &&
            (!a->is_equality || a->is_equality[i] == b->is_equality[i]);
  return equal;
}

bool affine_map_is_constant(const AffineMap *self, int64_t *value) {
  if (self->result_count != 1 || self->results[0]->kind != AFFINE_CONSTANT)
    return false;
  *value = self->results[0]->value;
  return true;
}

typedef struct {
  Text *out;
  const AffineMap *map;
  const char *const *names;
} ExprPrinter;

static bool is_negative(const AffineExpr *expr) {
  return expr->kind == AFFINE_CONSTANT && expr->value < 0;
}

static void print_expr(const ExprPrinter *self, const AffineExpr *expr);

static void print_tightly(const ExprPrinter *self, const AffineExpr *expr) {
  text_add(self->out, expr->left ? "(" : "");
  print_expr(self, expr);
  text_add(self->out, expr->left ? ")" : "");
}

// A negative term is written as a subtraction.
static void print_sum(const ExprPrinter *self, const AffineExpr *expr) {
  const AffineExpr *term = expr->right;
  bool is_negated = term->kind == AFFINE_MULTIPLY && is_negative(term->right);
  print_expr(self, expr->left);
  text_add(self->out, is_negative(term) || is_negated ? " - " : " + ");
  if (is_negative(term)) {
    text_add_integer(self->out, -term->value);
  } else if (is_negated) {
    print_tightly(self, term->left);
    if (term->right->value != -1) {
      text_add(self->out, " * ");
      text_add_integer(self->out, -term->right->value);
    }
  } else {
    (term->kind == AFFINE_ADD ? print_tightly : print_expr)(self, term);
  }
}

static void print_expr(const ExprPrinter *self, const AffineExpr *expr) {
  static const char *const OPERATORS[] = {[AFFINE_MULTIPLY] = " * ",
                                          [AFFINE_MOD] = " mod ",
                                          [AFFINE_FLOORDIV] = " floordiv ",
                                          [AFFINE_CEILDIV] = " ceildiv "};
  if (expr->kind == AFFINE_CONSTANT) {
    text_add_integer(self->out, expr->value);
  } else if (!expr->left && self->names) {
    size_t first = expr->kind == AFFINE_SYMBOL ? self->map->dim_count : 0;
    text_add(self->out, self->names[first + (size_t)expr->value]);
  } else if (!expr->left) {
    text_add_char(self->out, expr->kind == AFFINE_DIM ? 'd' : 's');
    text_add_integer(self->out, expr->value);
  } else if (expr->kind == AFFINE_ADD) {
    print_sum(self, expr);
  } else if (expr->kind == AFFINE_MULTIPLY && is_negative(expr->right) &&
             expr->right->value == -1) {
    text_add_char(self->out, '-');
    print_tightly(self, expr->left);
  } else {
    print_tightly(self, expr->left);
    text_add(self->out, OPERATORS[expr->kind]);
    print_tightly(self, expr->right);
  }
}

void affine_expr_print(Text *out, const AffineMap *map, const AffineExpr *expr,
                       const char *const *names) {
  print_expr(&(ExprPrinter){out, map, names}, expr);
}

void affine_map_print(Text *out, const AffineMap *self) {
  text_add(out, self->is_equality ? "affine_set<(" : "affine_map<(");
  for (size_t i = 0; i < self->dim_count; i++)
    text_printf(out, "%sd%zu", i ? ", " : "", i);
  text_add_char(out, ')');
  for (size_t i = 0; i < self->symbol_count; i++)
    text_printf(out, "%ss%zu%s", i ? ", " : "[", i, i + 1 == self->symbol_count ? "]" : "");
  text_add(out, self->is_equality ? " : (" : " -> (");
  for (size_t i = 0; i < self->result_count; i++) {
    text_add_comma(out, i);
    affine_expr_print(out, self, self->results[i], NULL);
    if (self->is_equality)
      text_add(out, self->is_equality[i] ? " == 0" : " >= 0");
  }
  text_add(out, ")>");
}

bool affine_expr_has_dimension(const AffineExpr *self) {
  return self->kind == AFFINE_DIM || (self->left && (affine_expr_has_dimension(self->left) ||
                                                     affine_expr_has_dimension(self->right)));
}
