#include "dialects/affine.h"
#include "dialects/arith.h"
#include "dialects/memref.h"
#include "dialects/toy.h"
#include "passes/buffers/buffers.h"
#include "passes/toy/lowering.h"

static bool combines_with_a_tensor(const Op *op) {
  return op_has_trait(op, OP_ELEMENTWISE) && op->info->infer && op_result(op)->type->rank > 0;
}

// The 2 of `a * 2` needs no buffer: a cast of the plain number stands in for it meanwhile.
static bool lower_scalar_constant(Conversion *conversion, Op *op) {
  const Attr *value = op_attr(op, "value");
  if (value->type->rank)
    return false;
  EACH_USE (use, op_result(op))
    if (!combines_with_a_tensor(use->user))
      return false;
  Builder *builder = &conversion->builder;
  const Attr *number = attr_number(builder->arena, value->type->element, value->elements[0]);
  return replace_by_value(conversion, op, build_constant(builder, number));
}

// A scalar stands for the same element everywhere.
static Value *load_element(Builder *body, Value *buffer, Values counters) {
  if (buffer->type->kind == TYPE_FLOAT)
    return buffer;
  return build_affine_load(body, buffer, NULL, buffer->type->rank ? counters : NO_VALUES);
}

// The pattern's `to` is the op that computes one element.
static bool lower_elementwise(Conversion *conversion, Op *op) {
  const OpInfo *scalar_op = conversion->pattern->to;
  if (!op_has_trait(op, OP_ELEMENTWISE) || scalar_op->operands.count != op->operand_count)
    return conversion_fail(
        conversion, op, "its pattern needs the trait OP_ELEMENTWISE, and as many operands as '%s'",
        scalar_op->name);
  for (size_t i = 0; i < op->operand_count; i++)
    if (op_operand_type(op, i)->rank && op_operand_type(op, i) != op_result(op)->type)
      return conversion_fail(conversion, op,
                             "operand #%zu is %s, so it cannot be read element by element for %s",
                             i, op_operand_type(op, i)->name, op_result(op)->type->name);
  ValueList inputs = {0};
  for (size_t i = 0; i < op->operand_count; i++) {
    const Op *cast = op_operand(op, i)->op;
    bool is_number = op_is(cast, conversion->target->cast) && cast->operand_count == 1 &&
                     op_operand_type(cast, 0) == op_result(op)->type->element;
    arena_push(conversion->builder.arena, &inputs,
               is_number ? op_operand(cast, 0) : conversion_operand(conversion, op, i));
  }
  Value *result = buffer_new(conversion, op_result(op)->type);
  Builder body = conversion->builder;
  Values counters = enter_loops(&body, result->type);
  Value **elements = ARENA_ARRAY(body.arena, Value *, inputs.count);
  for (size_t i = 0; i < inputs.count; i++)
    elements[i] = i && inputs.items[i] == inputs.items[0]
                      ? elements[0]
                      : load_element(&body, inputs.items[i], counters);
  Value *element = build_value(&body, scalar_op, NULL, (Values){elements, inputs.count});
  build_affine_store(&body, element, result, NULL, counters);
  return replace_by_value(conversion, op, result);
}

static bool lower_transpose(Conversion *conversion, Op *op) {
  Value *input = conversion_operand(conversion, op, 0);
  Value *result = buffer_new(conversion, op_result(op)->type);
  Builder body = conversion->builder;
  Values counters = enter_loops(&body, result->type);
  Value *reversed[LIMIT_RANK];
  for (size_t i = 0; i < counters.count; i++)
    reversed[i] = counters.items[counters.count - 1 - i];
  Value *element = build_affine_load(&body, input, NULL, (Values){reversed, counters.count});
  build_affine_store(&body, element, result, NULL, counters);
  return replace_by_value(conversion, op, result);
}

// With as many elements it is a view, and nothing is copied. Otherwise one element fills it.
static bool lower_reshape(Conversion *conversion, Op *op) {
  Value *input = conversion_operand(conversion, op, 0), *result;
  const Type *type = op_result(op)->type;
  Builder builder = conversion->builder;
  if (type_element_count(input->type) == type_element_count(type)) {
    buffer_share(conversion, input);
    result = build_reshaped_view(&builder, input, type_shape(type));
  } else {
    result = buffer_new(conversion, type);
    const AffineMap *origin =
        affine_map_of_constants(builder.arena, (int64_t[LIMIT_RANK]){0}, input->type->rank);
    Values counters = enter_loops(&builder, type);
    build_affine_store(&builder, build_affine_load(&builder, input, origin, NO_VALUES), result,
                       NULL, counters);
  }
  return replace_by_value(conversion, op, result);
}

static bool lower_cast(Conversion *conversion, Op *op) {
  Value *input = conversion_operand(conversion, op, 0);
  const Type *type = conversion_type(conversion, op_result(op)->type);
  buffer_share(conversion, input);
  return replace_by_value(conversion, op,
                          build_folded(&conversion->builder, &MEMREF_CAST, type, VALUES(input)));
}

// Each element sums its products from the first on. With `k` outside `j`, rows are read in order.
static bool lower_matmul(Conversion *conversion, Op *op) {
  Values factors = conversion_operands(conversion, op);
  Value *result = buffer_new(conversion, op_result(op)->type);
  Builder row = conversion->builder;
  Value *zero = build_zero(&row, result->type->element);
  Value *i = enter_affine_for(&row, result->type->dims[0]);

  Builder body = row;
  Value *j = enter_affine_for(&body, result->type->dims[1]);
  build_affine_store(&body, zero, result, NULL, VALUES(i, j));

  body = row;
  Value *k = enter_affine_for(&body, factors.items[0]->type->dims[1]);
  j = enter_affine_for(&body, result->type->dims[1]);
  Value *a = build_affine_load(&body, factors.items[0], NULL, VALUES(i, k));
  Value *b = build_affine_load(&body, factors.items[1], NULL, VALUES(k, j));
  Value *sum = build_affine_load(&body, result, NULL, VALUES(i, j));
  Value *product = build_arithmetic(&body, '*', a, b);
  build_affine_store(&body, build_arithmetic(&body, '+', sum, product), result, NULL, VALUES(i, j));
  return replace_by_value(conversion, op, result);
}

static const Pattern PATTERNS[] = {
    {"reject-bad-shapes", NULL, reject_bad_shapes, NULL},
    {"lower-scalar-constant", &TOY_CONSTANT, lower_scalar_constant, NULL},
    {"lower-constant-to-stores", &TOY_CONSTANT, lower_constant_to_stores, NULL},
    {"lower-elementwise", &TOY_ADD, lower_elementwise, &ARITH_ADDF},
    {"lower-elementwise", &TOY_SUB, lower_elementwise, &ARITH_SUBF},
    {"lower-elementwise", &TOY_MUL, lower_elementwise, &ARITH_MULF},
    {"lower-elementwise", &TOY_DIV, lower_elementwise, &ARITH_DIVF},
    {"lower-elementwise", &TOY_NEG, lower_elementwise, &ARITH_NEGF},
    {"lower-transpose", &TOY_TRANSPOSE, lower_transpose, NULL},
    {"lower-reshape", &TOY_RESHAPE, lower_reshape, NULL},
    {"lower-cast", &TOY_CAST, lower_cast, NULL},
    {"lower-exchange", &TOY_INPUT, lower_exchange, NULL},
    {"lower-exchange", &TOY_OUTPUT, lower_exchange, NULL},
    {"lower-matmul", &TOY_MATMUL, lower_matmul, NULL},
    {0},
};

static bool lower_toy(PassRun *run) {
  return drop_generic_functions(run) && bufferize(run, "toy", PATTERNS);
}

const Pass TOY_TO_AFFINE = {
    .name = "toy-to-affine",
    .summary = "Lowers toy ops of known shape to buffers and affine loops. `toy.print` stays, on a "
               "buffer.",
    .run = lower_toy,
};
