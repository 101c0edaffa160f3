// The toy ops of models become kernels, each with a body for one element. `toy.repeat` becomes a
// loop.
#include "dialects/arith.h"
#include "dialects/linalg.h"
#include "dialects/math.h"
#include "dialects/scf.h"
#include "dialects/tensor.h"
#include "dialects/toy.h"
#include "passes/kernels/kernel.h"
#include "passes/toy/lowering.h"

#include <math.h>

typedef struct {
  const PassRun *run;
  Map fusing; // the functions in which arithmetic is lowered too, so that it can be fused
} Lowering;

static bool is_optimizing(const Conversion *conversion) {
  return ((const Lowering *)conversion->state)->run->settings->optimize;
}

static Shape without_ones(const Type *type) {
  Shape shape = {0};
  for (size_t i = 0; i < type->rank; i++)
    if (type->dims[i] != 1)
      shape.dims[shape.rank++] = type->dims[i];
  return shape;
}

// Its dimensions line up with the last of the loops. A kernel does not see those of size 1, so it
// can look through a reshape that only adds or drops some.
static KernelOperand operand_of(Value *value, size_t loops) {
  KernelOperand operand = {value, 0};
  for (size_t i = 0; i < value->type->rank; i++)
    if (value->type->dims[i] != 1)
      operand.loops |= 1u << (loops - value->type->rank + i);
  const Type *before = op_is(value->op, &TOY_RESHAPE) ? op_operand_type(value->op, 0) : NULL;
  if (before && type_is_static(before) &&
      shape_equal(without_ones(before), without_ones(value->type)))
    operand.value = op_operand(value->op, 0);
  return operand;
}

static Value *build_empty(Builder *builder, const Type *type) {
  return build_value(builder, &TENSOR_EMPTY, type, NO_VALUES);
}

static const Attr *splat_of(const Value *value) {
  const Attr *constant = value_constant(value);
  return constant && constant->count == 1 ? constant : NULL;
}

// Starts a kernel over the result's shape, and moves the builder into it. Gives an element of each
// input; that of a constant needs no operand.
static Op *enter_kernel(Builder *builder, Values inputs, const Type *result, Value **elements) {
  Kernel kernel = {.sizes = type_shape(result)};
  VEC_EACH (input, &inputs)
    if (!splat_of(*input))
      arena_push(builder->arena, &kernel.operands, operand_of(*input, result->rank));
  KernelOperand output = operand_of(build_empty(builder, result), result->rank);
  arena_push(builder->arena, &kernel.operands, output);
  Op *op = build_kernel(builder, &kernel);
  *builder = builder_at_end(builder, op_body(op));
  for (size_t i = 0, next = 0; i < inputs.count; i++)
    elements[i] =
        splat_of(inputs.items[i])
            ? build_float(builder, result->element, splat_of(inputs.items[i])->elements[0].real)
            : block_argument(builder->block, next++);
  return op;
}

static bool finish(Conversion *conversion, Op *op, Builder *body, Value *element) {
  build_effect(body, &LINALG_YIELD, VALUES(element));
  return replace_by_value(conversion, op, op_result(body->block->region->op));
}

static Value *build_element(Conversion *conversion, Builder *body, const Op *op, Value **elements) {
  const OpInfo *info = conversion->pattern->to;
  const Type *type = elements[0]->type;
  if (info == &ARITH_CMPF) {
    Value *is_above = build_float_comparison(body, "ogt", elements[0], elements[1]);
    Value *one = build_float(body, type, 1), *zero = build_float(body, type, 0);
    return build_select(body, is_above, one, zero);
  }
  const Attr *second =
      op->operand_count == 2 && is_optimizing(conversion) ? splat_of(op_operand(op, 1)) : NULL;
  double known = second ? second->elements[0].real : 0;
  if (info == &MATH_POWF && (known == 1 || known == 2))
    return known == 1 ? elements[0] : build_arithmetic(body, '*', elements[0], elements[0]);
  // The reciprocal of a power of two is exact.
  if (info == &ARITH_DIVF && frexp(known, &(int){0}) == 0.5 && isnormal(1 / known))
    return build_arithmetic(body, '*', elements[0], build_float(body, type, 1 / known));
  Value *element = build_value(body, info, NULL, (Values){elements, op->operand_count});
  if (is_optimizing(conversion) && op_in_dialect(element->op, "math") && info != &MATH_ABSF &&
      info != &MATH_SQRT)
    op_allow_fastmath(body, element->op, "afn");
  return element;
}

// The pattern's `to` is the op that computes one element.
static bool lower_elementwise(Conversion *conversion, Op *op) {
  Builder body = conversion->builder;
  Value *elements[2];
  enter_kernel(&body, op_operands_from(body.arena, op, 0), op_result(op)->type, elements);
  return finish(conversion, op, &body, build_element(conversion, &body, op, elements));
}

static bool lower_broadcast(Conversion *conversion, Op *op) {
  Builder body = conversion->builder;
  Value *element;
  enter_kernel(&body, VALUES(op_operand(op, 0)), op_result(op)->type, &element);
  return finish(conversion, op, &body, element);
}

static Value *build_reduction(Conversion *conversion, const Op *op) {
  Builder body = conversion->builder;
  const OpInfo *combine = conversion->pattern->to;
  const Type *input = op_operand_type(op, 0);
  int64_t axis = toy_reduced_axis(op, input->rank);
  Value *start = op_result(build_fill_kernel(&body, build_empty(&body, op_result(op)->type),
                                             combine == &ARITH_ADDF ? 0 : -INFINITY));
  Kernel kernel = {.sizes = type_shape(input),
                   .reduced = axis < 0 ? all_loops(input->rank) : 1u << axis};
  arena_push(body.arena, &kernel.operands, operand_of(op_operand(op, 0), input->rank));
  arena_push(body.arena, &kernel.operands, operand_of(start, input->rank));
  Op *reduction = build_kernel(&body, &kernel);
  body = builder_at_end(&body, op_body(reduction));
  Value *total = build_value(&body, combine, NULL,
                             VALUES(block_argument(body.block, 1), block_argument(body.block, 0)));
  if (is_optimizing(conversion) && combine == &ARITH_ADDF)
    op_allow_fastmath(&body, total->op, "reassoc");
  build_effect(&body, &LINALG_YIELD, VALUES(total));
  return op_result(reduction);
}

static bool lower_reduction(Conversion *conversion, Op *op) {
  return replace_by_value(conversion, op, build_reduction(conversion, op));
}

static bool lower_mean(Conversion *conversion, Op *op) {
  const Type *type = op_result(op)->type;
  Builder body = conversion->builder;
  Value *sum;
  enter_kernel(&body, VALUES(build_reduction(conversion, op)), type, &sum);
  int64_t count = type_element_count(op_operand_type(op, 0)) / MAX(type_element_count(type), 1);
  return finish(
      conversion, op, &body,
      build_arithmetic(&body, '/', sum, build_float(&body, type->element, (double)count)));
}

static bool lower_repeat(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  Block *old = op_body(op);
  for (size_t i = 0; i < op->operand_count; i++) {
    const Type *type = op_operand_type(op, i);
    if (!type_is_static(type) || op_operand_type(old->last, i) != type ||
        op->results[i].type != type || block_argument(old, i)->type != type)
      return conversion_fail(conversion, op,
                             "its shapes are not known; run inline and toy-shape-inference first");
  }
  Value *start = build_index(builder, 0),
        *end = build_index(builder, op_integer_attr(op, "count", 0));
  Op *loop = build_for(builder, start, end, build_index(builder, 1),
                       op_operands_from(builder->arena, op, 0));
  rewrite_set_attr(builder, loop, REPEAT_LOOP, attr_unit());
  Block *body = op_body(loop);
  if (body->last)
    rewrite_erase(builder, body->last);
  for (size_t i = 0; i < op->operand_count; i++)
    rewrite_replace_uses(builder, block_argument(old, i), block_argument(body, i + 1));
  while (old->first)
    rewrite_move(builder, old->first, body, NULL);
  rewrite_set_record(builder, body->last, &SCF_YIELD);
  conversion_replace(conversion, op, op_results(builder->arena, loop));
  return true;
}

static const Pattern PATTERNS[] = {
    {"reject-bad-shapes", NULL, reject_bad_shapes, NULL},
    {"lower-elementwise", &TOY_ABS, lower_elementwise, &MATH_ABSF},
    {"lower-elementwise", &TOY_EXP, lower_elementwise, &MATH_EXP},
    {"lower-elementwise", &TOY_LOG, lower_elementwise, &MATH_LOG},
    {"lower-elementwise", &TOY_SQRT, lower_elementwise, &MATH_SQRT},
    {"lower-elementwise", &TOY_TANH, lower_elementwise, &MATH_TANH},
    {"lower-elementwise", &TOY_SIN, lower_elementwise, &MATH_SIN},
    {"lower-elementwise", &TOY_COS, lower_elementwise, &MATH_COS},
    {"lower-elementwise", &TOY_MAXIMUM, lower_elementwise, &ARITH_MAXIMUMF},
    {"lower-elementwise", &TOY_MINIMUM, lower_elementwise, &ARITH_MINIMUMF},
    {"lower-elementwise", &TOY_POW, lower_elementwise, &MATH_POWF},
    {"lower-elementwise", &TOY_GREATER, lower_elementwise, &ARITH_CMPF},
    {"lower-reduction", &TOY_SUM, lower_reduction, &ARITH_ADDF},
    {"lower-reduction", &TOY_MAX, lower_reduction, &ARITH_MAXIMUMF},
    {"lower-reduction", &TOY_MEAN, lower_mean, &ARITH_ADDF},
    {"lower-broadcast", &TOY_BROADCAST, lower_broadcast, NULL},
    {"lower-repeat", &TOY_REPEAT, lower_repeat, NULL},
    {0},
};

static const Pattern ARITHMETIC[] = {
    {"lower-elementwise", &TOY_ADD, lower_elementwise, &ARITH_ADDF},
    {"lower-elementwise", &TOY_SUB, lower_elementwise, &ARITH_SUBF},
    {"lower-elementwise", &TOY_MUL, lower_elementwise, &ARITH_MULF},
    {"lower-elementwise", &TOY_DIV, lower_elementwise, &ARITH_DIVF},
    {"lower-elementwise", &TOY_NEG, lower_elementwise, &ARITH_NEGF},
    {0},
};

static bool has_pattern(const Pattern *patterns, const Op *op) {
  for (; patterns->name; patterns++)
    if (patterns->op == op->info)
      return true;
  return false;
}

bool toy_lowers_to_linalg(const Op *op) {
  return has_pattern(PATTERNS, op);
}

static bool is_illegal(Conversion *conversion, const Op *op) {
  const Map *fusing = &((const Lowering *)conversion->state)->fusing;
  return has_pattern(PATTERNS, op) || (has_pattern(ARITHMETIC, op) && !toy_is_integer_op(op) &&
                                       map_get_pointer(fusing, op_enclosing(op, OP_FUNCTION)));
}

static bool has_model_op(const Op *function) {
  EACH_NESTED_OP (op, function)
    if (has_pattern(PATTERNS, op))
      return true;
  return false;
}

static bool is_unused_here(const Op *op) {
  return op_is(op, &TOY_CONSTANT) || op_is(op, &TOY_RESHAPE);
}

static bool lower_models(PassRun *run) {
  Lowering self = {.run = run};
  if (!drop_generic_functions(run))
    return false;
  OpList functions = pass_functions(run);
  VEC_EACH (function, &functions)
    if (run->settings->optimize && has_model_op(*function))
      map_put_pointer(&self.fusing, *function, *function);
  ConversionTarget target = {run->pass->name, is_illegal,
                             .pattern_sets = (const Pattern *const[]){PATTERNS, ARITHMETIC, NULL}};
  bool succeeded = conversion_apply(run->module, &target, &self, run->diagnostics);
  if (succeeded)
    erase_dead_ops(run->module, is_unused_here);
  map_free(&self.fusing);
  vec_free(&functions);
  return succeeded;
}

const Pass TOY_TO_LINALG = {
    .name = "toy-to-linalg",
    .summary = "Lowers Toy's functions of elements, reductions and broadcasts to `linalg.generic`, "
               "and `toy.repeat` to `scf.for`. With -opt, the arithmetic beside them goes too, to "
               "be fused.",
    .run = lower_models,
};
