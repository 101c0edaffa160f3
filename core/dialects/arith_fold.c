#include "dialects/arith_fold.h"

#include "dialects/tensor_values.h"

static char sign_of(const Op *op) {
  if (op_is(op, &ARITH_ADDI) || op_is(op, &ARITH_ADDF))
    return '+';
  if (op_is(op, &ARITH_SUBI) || op_is(op, &ARITH_SUBF))
    return '-';
  if (op_is(op, &ARITH_MULI) || op_is(op, &ARITH_MULF))
    return '*';
  return op_is(op, &ARITH_DIVF) ? '/' : '\0';
}

static Value *integer(Builder *builder, const Op *op, int64_t value) {
  return build_constant(builder, attr_integer(builder->arena, op_result(op)->type, value));
}

static Value *fold_constants(Builder *builder, const Op *op, int64_t a, int64_t b) {
  if (sign_of(op))
    return integer(
        builder, op,
        number_arithmetic(op_result(op)->type, sign_of(op), (Number){a}, (Number){b}).integer);
  if (op_is(op, &ARITH_MINSI) || op_is(op, &ARITH_MAXSI))
    return integer(builder, op, op_is(op, &ARITH_MINSI) ? MIN(a, b) : MAX(a, b));
  if (b > 0 && (op_is(op, &ARITH_DIVSI) || op_is(op, &ARITH_REMSI)))
    return integer(builder, op, op_is(op, &ARITH_DIVSI) ? a / b : a % b);
  return NULL;
}

Value *arith_fold_integers(Builder *builder, Op *op) {
  Value *left = op_operand(op, 0), *right = op_operand(op, 1);
  int64_t a = 0, b = 0;
  bool has_a = value_is_integer(left, &a), has_b = value_is_integer(right, &b);
  if (left->type->width > 64)
    return NULL;
  if (has_a && has_b)
    return fold_constants(builder, op, a, b);
  char sign = sign_of(op);
  int64_t neutral = sign == '*' || op_is(op, &ARITH_DIVSI);
  if (has_b && b == neutral && (sign || neutral))
    return left;
  if (has_a && a == neutral && (sign == '+' || sign == '*'))
    return right;
  if (sign == '*' && ((has_a && a == 0) || (has_b && b == 0)))
    return has_a ? left : right;
  return NULL;
}

Value *arith_fold_floats(Builder *builder, Op *op) {
  const Attr *a = value_constant(op_operand(op, 0));
  const Attr *b = value_constant(op_operand(op, op->operand_count - 1));
  if (!a || !b || a->kind != ATTR_FLOAT || !str_is_one_of(str_from(a->type->name), "f32 f64") ||
      !sign_of(op))
    return NULL;
  Number result = number_arithmetic(a->type, sign_of(op), a->number, b->number);
  // The sign of a NaN is the processor's to choose, and it shows when printed.
  return __builtin_isnan(result.real)
             ? NULL
             : build_constant(builder, attr_number(builder->arena, a->type, result));
}

Value *arith_fold_comparison(Builder *builder, Op *op) {
  int64_t a, b, predicate = op_integer_attr(op, "predicate", 0);
  if (!value_is_integer(op_operand(op, 0), &a) || !value_is_integer(op_operand(op, 1), &b))
    return NULL;
  uint64_t x = (uint64_t)a, y = (uint64_t)b; // sign extension keeps the unsigned order
  const bool holds[] = {a == b, a != b,  (a < b), a <= b,  (a > b),
                        a >= b, (x < y), x <= y,  (x > y), x >= y};
  return integer(builder, op, holds[predicate]);
}

Value *arith_fold_select(Builder *builder, Op *op) {
  (void)builder;
  int64_t condition;
  return value_is_integer(op_operand(op, 0), &condition) ? op_operand(op, condition ? 1 : 2) : NULL;
}

Value *arith_fold_signed_cast(Builder *builder, Op *op) {
  int64_t value;
  return value_is_integer(op_operand(op, 0), &value) ? integer(builder, op, value) : NULL;
}
