// The two ways into linalg on tensors: all of the tiny dialect, and Toy's products.
#include "dialects/arith.h"
#include "dialects/linalg.h"
#include "dialects/tensor.h"
#include "dialects/tiny.h"
#include "dialects/toy.h"
#include "ir/conversion.h"
#include "ir/greedy.h"
#include "passes/pass.h"

static Value *build_empty(Builder *builder, const Op *op) {
  return build_value(builder, &TENSOR_EMPTY, op_result(op)->type, NO_VALUES);
}

static bool has_static_shapes(const Op *op) {
  for (size_t i = 0; i < op->operand_count; i++)
    if (!type_is_static(op_operand_type(op, i)))
      return false;
  return type_is_static(op_result(op)->type);
}

static bool require_static_shapes(Conversion *conversion, const Op *op) {
  return has_static_shapes(op) ||
         conversion_fail(conversion, op, "tensors of dynamic shape cannot be compiled");
}

static bool lower_constant(Conversion *conversion, Op *op) {
  return replace_by_value(conversion, op,
                          build_constant(&conversion->builder, op_attr(op, "value")));
}

static bool lower_elementwise(Conversion *conversion, Op *op) {
  if (!require_static_shapes(conversion, op))
    return false;
  Builder *builder = &conversion->builder;
  Op *generic = build_linalg_generic(builder, conversion_operands(conversion, op),
                                     build_empty(builder, op), NULL, NULL);
  Builder body = builder_at_end(builder, op_body(generic));
  Value *element = build_arithmetic(&body, op_is(op, &TINY_ADD) ? '+' : '*',
                                    block_argument(body.block, 0), block_argument(body.block, 1));
  build_effect(&body, &LINALG_YIELD, VALUES(element));
  return replace_by_value(conversion, op, op_result(generic));
}

// linalg.matmul adds to its output, so that starts as zeros.
static bool lower_matmul(Conversion *conversion, Op *op) {
  if (!require_static_shapes(conversion, op))
    return false;
  Builder *builder = &conversion->builder;
  Value *empty = build_empty(builder, op);
  Value *zeros = op_result(build_linalg(builder, &LINALG_FILL,
                                        VALUES(build_zero(builder, empty->type->element)), empty));
  Value *factors[2];
  bool is_transposed[2];
  for (size_t i = 0; i < 2; i++) {
    const Op *producer = op_operand(op, i)->op;
    is_transposed[i] = op_is(producer, &TOY_TRANSPOSE) && has_static_shapes(producer);
    factors[i] = is_transposed[i] ? op_operand(producer, 0) : op_operand(op, i);
  }
  Op *product = build_linalg_matmul(builder, factors[0], is_transposed[0], factors[1],
                                    is_transposed[1], zeros);
  return replace_by_value(conversion, op, op_result(product));
}

static const Pattern PATTERNS[] = {
    {"lower-constant", &TINY_CONSTANT, lower_constant, NULL},
    {"lower-elementwise", &TINY_ADD, lower_elementwise, NULL},
    {"lower-elementwise", &TINY_MUL, lower_elementwise, NULL},
    {"lower-matmul", &TINY_MATMUL, lower_matmul, NULL},
    {"lower-matmul", &TOY_MATMUL, lower_matmul, NULL},
    {0},
};

static bool convert(PassRun *run, bool (*is_illegal)(Conversion *conversion, const Op *op)) {
  ConversionTarget target = {run->pass->name, is_illegal,
                             .pattern_sets = (const Pattern *const[]){PATTERNS, NULL}};
  return conversion_apply(run->module, &target, NULL, run->diagnostics);
}

static bool is_tiny(Conversion *conversion, const Op *op) {
  (void)conversion;
  return op_in_dialect(op, "tiny");
}

static bool lower_tiny(PassRun *run) {
  return convert(run, is_tiny);
}

const Pass TINY_TO_LINALG = {
    .name = "tiny-to-linalg",
    .summary = "Lowers the tiny dialect to `linalg.generic`, `linalg.fill` and `linalg.matmul` on "
               "tensors.",
    .run = lower_tiny,
    .aliases = "convert-tiny-to-linalg",
};

static bool is_shaped_product(Conversion *conversion, const Op *op) {
  (void)conversion;
  return op_is(op, &TOY_MATMUL) && has_static_shapes(op) && op_operand_type(op, 0)->rank == 2 &&
         op_operand_type(op, 1)->rank == 2;
}

static bool is_transpose(const Op *op) {
  return op_is(op, &TOY_TRANSPOSE);
}

static bool lower_toy_products(PassRun *run) {
  if (!convert(run, is_shaped_product))
    return false;
  erase_dead_ops(run->module, is_transpose);
  return true;
}

const Pass TOY_MATMUL_TO_LINALG = {
    .name = "toy-matmul-to-linalg",
    .summary =
        "Turns `toy.matmul` into `linalg.matmul`. A transposed operand becomes an indexing map.",
    .run = lower_toy_products,
};
