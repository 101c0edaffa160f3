#include "ir/layout_map.h"

static int64_t value_of(const AffineExpr *expr) {
  return expr->kind == AFFINE_CONSTANT ? expr->value : DYNAMIC;
}

static bool add_terms(const AffineExpr *expr, int64_t factor, Layout *layout) {
  if (!affine_expr_has_dimension(expr)) {
    layout->offset = dynamic_add(layout->offset, dynamic_multiply(value_of(expr), factor));
    return true;
  }
  if (expr->kind == AFFINE_DIM) {
    layout->strides[expr->value] = dynamic_add(layout->strides[expr->value], factor);
    return true;
  }
  if (expr->kind == AFFINE_ADD)
    return add_terms(expr->left, factor, layout) && add_terms(expr->right, factor, layout);
  const AffineExpr *varying = affine_expr_has_dimension(expr->left) ? expr->left : expr->right;
  const AffineExpr *fixed = varying == expr->left ? expr->right : expr->left;
  return expr->kind == AFFINE_MULTIPLY && !affine_expr_has_dimension(fixed) &&
         add_terms(varying, dynamic_multiply(value_of(fixed), factor), layout);
}

// The dimensions lie row by row, in the order in which the map lists them.
static bool permute(const AffineMap *map, Shape shape, Layout *layout) {
  size_t seen = 0;
  int64_t stride = 1;
  for (size_t i = map->result_count; i--;) {
    const AffineExpr *index = map->results[i];
    if (index->kind != AFFINE_DIM)
      return false;
    seen |= (size_t)1 << index->value;
    layout->strides[index->value] = stride;
    stride = dynamic_multiply(stride, shape.dims[index->value]);
  }
  return map->result_count == shape.rank && seen + 1 == (size_t)1 << shape.rank;
}

bool layout_of_map(const AffineMap *map, Shape shape, Layout *layout) {
  *layout = (Layout){0};
  return map->dim_count == shape.rank && !map->is_equality &&
         (map->result_count == 1 ? add_terms(map->results[0], 1, layout)
                                 : permute(map, shape, layout));
}
