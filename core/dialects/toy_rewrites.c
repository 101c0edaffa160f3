// What `canonicalize` does to toy ops. Shapes may be wrong here; such ops are left alone.
#include "dialects/tensor_values.h"
#include "dialects/toy_rules.h"

// The value, in a form that can stand for the op's result.
static Value *instead_of(Builder *builder, const Op *op, Value *value) {
  const Value *result = op_result(op);
  if (result->type->is_unranked && value_is_refinable(result))
    return value;
  return build_toy_cast(builder, value, result->type);
}

// transpose(transpose(x)) is x.
Value *toy_cancel_transposes(Builder *builder, Op *op) {
  const Op *inner = op_operand(op, 0)->op;
  return op_is(inner, &TOY_TRANSPOSE) ? instead_of(builder, op, op_operand(inner, 0)) : NULL;
}

Value *toy_drop_transpose_of_vector(Builder *builder, Op *op) {
  Value *input = op_operand(op, 0);
  return !input->type->is_unranked && input->type->rank < 2 ? instead_of(builder, op, input) : NULL;
}

static bool can_reshape(const Type *from, const Type *to) {
  return type_is_static(from) && type_is_static(to) &&
         (type_element_count(from) == type_element_count(to) || type_element_count(from) == 1);
}

Value *toy_reshape_constant(Builder *builder, Op *op) {
  const Value *input = op_operand(op, 0);
  const Type *type = op_result(op)->type;
  const Attr *constant = op_is(input->op, &TOY_CONSTANT) ? value_constant(input) : NULL;
  if (!constant || !can_reshape(constant->type, type))
    return NULL;
  return build_toy_constant(
      builder, evaluate_reshape(&(Evaluation){builder->arena, op, &constant, type}), type);
}

Value *toy_merge_reshapes(Builder *builder, Op *op) {
  const Value *input = op_operand(op, 0);
  const Type *type = op_result(op)->type;
  if (op_is(input->op, &TOY_RESHAPE) && can_reshape(input->type, type) &&
      (op_operand_type(input->op, 0)->is_unranked
           ? type_element_count(input->type) == type_element_count(type)
           : can_reshape(op_operand_type(input->op, 0), input->type)))
    return build_value(builder, &TOY_RESHAPE, type, VALUES(op_operand(input->op, 0)));
  return NULL;
}

Value *toy_fold_cast(Builder *builder, Op *op) {
  (void)builder;
  Value *input = op_operand(op, 0), *result = op_result(op);
  return input->type == result->type || (result->type->is_unranked && value_is_refinable(result))
             ? input
             : NULL;
}

Value *toy_fold_struct_access(Builder *builder, Op *op) {
  const Attr *fields = value_constant(op_operand(op, 0));
  if (!fields)
    return NULL;
  const Attr *field = fields->items[op_integer_attr(op, "index", 0)];
  return instead_of(builder, op, build_toy_constant(builder, field, op_result(op)->type));
}

static bool is_product_of_matrices(const Op *op) {
  if (!op_is(op, &TOY_MATMUL))
    return false;
  const Type *a = op_operand_type(op, 0), *b = op_operand_type(op, 1), *c = op_result(op)->type;
  return type_is_static(a) && type_is_static(b) && type_is_static(c) && a->rank == 2 &&
         b->rank == 2 && a->dims[1] == b->dims[0] &&
         shape_equal(type_shape(c), SHAPE(a->dims[0], b->dims[1]));
}

static Value *multiply(Builder *builder, Value *a, Value *b) {
  Shape shape = SHAPE(a->type->dims[0], b->type->dims[1]);
  return build_value(builder, &TOY_MATMUL,
                     type_shaped(builder->context, TYPE_TENSOR, shape, a->type->element),
                     VALUES(a, b));
}

// (AB)C becomes A(BC) when that needs no more multiplications, and back when that needs fewer.
Value *toy_fold_matmul(Builder *builder, Op *op) {
  if (!builder->may_reassociate || !is_product_of_matrices(op))
    return NULL;
  for (size_t side = 0; side < 2; side++) {
    const Value *inner = op_operand(op, side);
    if (!is_product_of_matrices(inner->op) || !value_has_one_use(inner))
      continue;
    Value *a = side ? op_operand(op, 0) : op_operand(inner->op, 0);
    Value *b = op_operand(inner->op, !side);
    Value *c = side ? op_operand(inner->op, 1) : op_operand(op, 1);
    long double m = a->type->dims[0], k = b->type->dims[0], l = b->type->dims[1],
                n = c->type->dims[1];
    long double left_first = m * k * l + m * l * n, right_first = k * l * n + m * k * n;
    if (side == 0 && right_first <= left_first && k * n <= LIMIT_ELEMENTS) {
      Value *product = multiply(builder, b, c);
      return multiply(builder, a, product);
    }
    if (side == 1 && left_first < right_first && m * l <= LIMIT_ELEMENTS) {
      Value *product = multiply(builder, a, b);
      return multiply(builder, product, c);
    }
  }
  return NULL;
}
