// One derivative per op, made of toy ops, so that it can be differentiated again. An element-wise
// op's has the result's shape; where the operand is a scalar, the caller sums it.
#include "dialects/toy_rules.h"

static Value *build_with(Builder *builder, const OpInfo *info, Values operands, NamedAttrs attrs) {
  Value *value =
      build_value_with(builder, info, toy_generic_type(builder->context), operands, attrs);
  Text error = {0};
  const Type *type = info->infer(&(Inference){
      builder->context, value->op, values_types(builder->arena, operands), &error, NULL});
  text_free(&error);
  rewrite_set_type(builder, value, type ? type : value->type);
  return value;
}

Value *build_toy(Builder *builder, const OpInfo *info, Values operands) {
  return build_with(builder, info, operands, (NamedAttrs){0});
}

Value *build_toy_filled(Builder *builder, const Type *type, double number) {
  const Number *element = ARENA_COPY(builder->arena, &(Number){.real = number}, 1);
  return build_toy_constant(builder, attr_dense(builder->arena, type, element, 1), type);
}

static Value *number(Builder *builder, double value) {
  const Type *f64 = type_float(builder->context, 64);
  return build_toy_filled(builder, type_shaped(builder->context, TYPE_TENSOR, (Shape){0}, f64),
                          value);
}

static Value *of(Builder *builder, const OpInfo *info, Value *a) {
  return build_toy(builder, info, VALUES(a));
}

static Value *of_two(Builder *builder, const OpInfo *info, Value *a, Value *b) {
  return build_toy(builder, info, VALUES(a, b));
}

// 1 where a is above b, -1 where it is below, and else 0.
static Value *sign_of_difference(Builder *builder, Value *a, Value *b) {
  Value *above = of_two(builder, &TOY_GREATER, a, b);
  return of_two(builder, &TOY_SUB, above, of_two(builder, &TOY_GREATER, b, a));
}

// 1 where it is not zero, and else 0.
static Value *is_not_zero(Builder *builder, Value *a) {
  Value *size = of(builder, &TOY_ABS, a);
  return of_two(builder, &TOY_GREATER, size, number(builder, 0));
}

static Value *reshape(Builder *builder, Value *value, const Type *type) {
  return value->type == type ? value : build_value(builder, &TOY_RESHAPE, type, VALUES(value));
}

// Hooks of one signature, of which few need every argument.
#define DERIVATIVE(name)                                                              \
  Value *toy_derive_##name(                                                           \
      __attribute__((unused)) Builder *builder, __attribute__((unused)) const Op *op, \
      __attribute__((unused)) size_t operand, __attribute__((unused)) Value *gradient)

DERIVATIVE(identity) {
  return gradient;
}

DERIVATIVE(nothing) {
  return NULL;
}

DERIVATIVE(self_adjoint) {
  return of(builder, op->info, gradient);
}

DERIVATIVE(sub) {
  return operand ? of(builder, &TOY_NEG, gradient) : gradient;
}

DERIVATIVE(mul) {
  return of_two(builder, &TOY_MUL, gradient, op_operand(op, !operand));
}

DERIVATIVE(div) {
  Value *share = of_two(builder, &TOY_DIV, gradient, op_operand(op, 1));
  return operand ? of(builder, &TOY_NEG, of_two(builder, &TOY_MUL, share, op_result(op))) : share;
}

DERIVATIVE(reshape) {
  const Type *type = op_operand_type(op, 0);
  bool has_filled = type_element_count(type) != type_element_count(gradient->type);
  return reshape(builder, has_filled ? of(builder, &TOY_SUM, gradient) : gradient, type);
}

DERIVATIVE(matmul) {
  Value *other = of(builder, &TOY_TRANSPOSE, op_operand(op, !operand));
  return operand ? of_two(builder, &TOY_MATMUL, other, gradient)
                 : of_two(builder, &TOY_MATMUL, gradient, other);
}

DERIVATIVE(abs) {
  return of_two(builder, &TOY_MUL, gradient,
                sign_of_difference(builder, op_operand(op, 0), number(builder, 0)));
}

DERIVATIVE(exp) {
  return of_two(builder, &TOY_MUL, gradient, op_result(op));
}

DERIVATIVE(log) {
  return of_two(builder, &TOY_DIV, gradient, op_operand(op, 0));
}

DERIVATIVE(sqrt) {
  return of_two(builder, &TOY_DIV, gradient,
                of_two(builder, &TOY_ADD, op_result(op), op_result(op)));
}

DERIVATIVE(tanh) {
  Value *square = of_two(builder, &TOY_MUL, op_result(op), op_result(op));
  return of_two(builder, &TOY_MUL, gradient, of_two(builder, &TOY_SUB, number(builder, 1), square));
}

DERIVATIVE(sin) {
  return of_two(builder, &TOY_MUL, gradient, of(builder, &TOY_COS, op_operand(op, 0)));
}

DERIVATIVE(cos) {
  Value *sine = of(builder, &TOY_SIN, op_operand(op, 0));
  return of(builder, &TOY_NEG, of_two(builder, &TOY_MUL, gradient, sine));
}

// Of `maximum` and `minimum`. Equal elements get half each.
DERIVATIVE(extreme) {
  size_t first = op_is(op, &TOY_MAXIMUM) ? operand : !operand;
  Value *sign = sign_of_difference(builder, op_operand(op, first), op_operand(op, !first));
  Value *twice = of_two(builder, &TOY_ADD, sign, number(builder, 1));
  return of_two(builder, &TOY_MUL, gradient,
                of_two(builder, &TOY_MUL, twice, number(builder, 0.5)));
}

// At a base of zero, both are kept from multiplying zero by infinity.
DERIVATIVE(pow) {
  Value *base = op_operand(op, 0), *exponent = op_operand(op, 1), *slope;
  const Attr *known = value_constant(exponent);
  if (operand) {
    Value *is_not = is_not_zero(builder, base);
    Value *or_one =
        of_two(builder, &TOY_ADD, base, of_two(builder, &TOY_SUB, number(builder, 1), is_not));
    slope = of_two(builder, &TOY_MUL, op_result(op), of(builder, &TOY_LOG, or_one));
  } else {
    Value *lower = known && known->count == 1
                       ? number(builder, known->elements[0].real - (known->elements[0].real != 0))
                       : of_two(builder, &TOY_SUB, exponent, is_not_zero(builder, exponent));
    slope = of_two(builder, &TOY_MUL, exponent, of_two(builder, &TOY_POW, base, lower));
  }
  return of_two(builder, &TOY_MUL, gradient, slope);
}

DERIVATIVE(sum) {
  return of_two(builder, &TOY_BROADCAST, gradient, op_operand(op, 0));
}

DERIVATIVE(mean) {
  int64_t count =
      type_element_count(op_operand_type(op, 0)) / MAX(type_element_count(gradient->type), 1);
  return toy_derive_sum(builder, op, operand,
                        of_two(builder, &TOY_DIV, gradient, number(builder, (double)count)));
}

// The largest elements share it equally.
DERIVATIVE(max) {
  Value *largest = toy_derive_sum(builder, op, operand, op_result(op));
  Value *is_below = of_two(builder, &TOY_GREATER, largest, op_operand(op, 0));
  Value *is_largest = of_two(builder, &TOY_SUB, number(builder, 1), is_below);
  Value *count = build_with(builder, &TOY_SUM, VALUES(is_largest), op->attrs);
  Value *share = of_two(builder, &TOY_DIV, gradient, count);
  return of_two(builder, &TOY_MUL, is_largest, toy_derive_sum(builder, op, operand, share));
}

DERIVATIVE(broadcast) {
  if (operand)
    return NULL;
  const Type *type = op_operand_type(op, 0);
  size_t added = gradient->type->rank - type->rank;
  for (size_t axis = 0; axis < gradient->type->rank; axis++)
    if (gradient->type->dims[axis] != (axis < added ? 1 : type->dims[axis - added]))
      gradient = build_with(builder, &TOY_SUM, VALUES(gradient),
                            NAMED({"axis", build_i64_attr(builder, (int64_t)axis)}));
  return reshape(builder, gradient, type);
}
