#include "passes/loops/affine_expand.h"

#include "dialects/arith.h"

static Value *expand(Builder *builder, const AffineMap *map, const AffineExpr *expr,
                     Values inputs) {
  if (expr->kind == AFFINE_CONSTANT)
    return build_index(builder, expr->value);
  if (!expr->left)
    return inputs.items[(size_t)expr->value + (expr->kind == AFFINE_SYMBOL ? map->dim_count : 0)];
  Value *left = expand(builder, map, expr->left, inputs);
  Value *right = expand(builder, map, expr->right, inputs);
  if (expr->kind == AFFINE_ADD || expr->kind == AFFINE_MULTIPLY)
    return build_arithmetic(builder, expr->kind == AFFINE_ADD ? '+' : '*', left, right);
  Value *quotient =
      build_value(builder, expr->kind == AFFINE_CEILDIV ? &ARITH_CEILDIVSI : &ARITH_FLOORDIVSI,
                  NULL, VALUES(left, right));
  return expr->kind == AFFINE_MOD
             ? build_arithmetic(builder, '-', left, build_arithmetic(builder, '*', quotient, right))
             : quotient;
}

Values expand_affine_map(Builder *builder, const AffineMap *map, Values inputs) {
  Value **results = ARENA_ARRAY(builder->arena, Value *, map->result_count);
  for (size_t i = 0; i < map->result_count; i++)
    results[i] = expand(builder, map, map->results[i], inputs);
  return (Values){results, map->result_count};
}
