// The records of the toy ops that models need: functions of elements, reductions, loops, gradients
// and data from outside.
#include "dialects/tensor_values.h"
#include "dialects/toy_rules.h"
#include "ir/verifier.h"

#include <math.h>

#define TENSOR(name) ONE(name, &T_F64_TENSOR)

#define UNARY(id, function, in_c, what)                                        \
  static const Attr *evaluate_##function(const Evaluation *evaluation) {       \
    return evaluate_each(evaluation, in_c);                                    \
  }                                                                            \
  const OpInfo id = {.name = "toy." #function,                                 \
                     .summary = what " of each element.",                      \
                     .example = "%b = toy." #function " %a : tensor<2x2xf64>", \
                     .traits = TOY_TRAITS | OP_ELEMENTWISE,                    \
                     .operands = FIELDS(TENSOR("input")),                      \
                     .results = RESULT(&T_F64_TENSOR),                         \
                     .may_be_foreign = true,                                   \
                     .format = "$input" FORMAT_SAME_OR_SIGNATURE,              \
                     .infer = toy_infer_elementwise,                           \
                     .evaluate = evaluate_##function,                          \
                     .derivative = toy_derive_##function}

UNARY(TOY_ABS, abs, fabs, "The absolute value");
UNARY(TOY_EXP, exp, exp, "e to the power");
UNARY(TOY_LOG, log, log, "The natural logarithm");
UNARY(TOY_SQRT, sqrt, sqrt, "The square root");
UNARY(TOY_TANH, tanh, tanh, "The hyperbolic tangent");
UNARY(TOY_SIN, sin, sin, "The sine");
UNARY(TOY_COS, cos, cos, "The cosine");

// As `arith.maximumf` has it: a NaN wins, and zero is above minus zero.
static double larger(double a, double b) {
  return isnan(a) || a > b || (a == b && signbit(b)) ? a : b;
}

static double smaller(double a, double b) {
  return isnan(a) || a < b || (a == b && signbit(a)) ? a : b;
}

static double is_greater(double a, double b) {
  return a > b;
}

#define BINARY(id, function, in_c, derive, verb, what)                             \
  static const Attr *evaluate_##function(const Evaluation *evaluation) {           \
    return evaluate_pairs(evaluation, in_c);                                       \
  }                                                                                \
  const OpInfo id = {.name = "toy." #function,                                     \
                     .summary = what " The shapes are equal, or one is a scalar.", \
                     .example = "%c = toy." #function " %a, %b : tensor<2x2xf64>", \
                     .traits = TOY_TRAITS | OP_ELEMENTWISE,                        \
                     .operands = FIELDS(TENSOR("lhs"), TENSOR("rhs")),             \
                     .results = RESULT(&T_F64_TENSOR),                             \
                     .may_be_foreign = true,                                       \
                     .format = FORMAT_BINARY,                                      \
                     .data = (verb),                                               \
                     .infer = toy_infer_elementwise,                               \
                     .evaluate = evaluate_##function,                              \
                     .derivative = (derive)}

BINARY(TOY_MAXIMUM, maximum, larger, toy_derive_extreme, "compare",
       "The larger of each two elements.");
BINARY(TOY_MINIMUM, minimum, smaller, toy_derive_extreme, "compare",
       "The smaller of each two elements.");
BINARY(TOY_POW, pow, pow, toy_derive_pow, NULL,
       "Each element of the first to the power of the second's.");
BINARY(TOY_GREATER, greater, is_greater, toy_derive_nothing, "compare",
       "1 where the first's element is above the second's, and else 0.");

static double add(double a, double b) {
  return a + b;
}

static const Attr *evaluate_sum(const Evaluation *evaluation) {
  return evaluate_reduction(evaluation, add, 0, false);
}

static const Attr *evaluate_max(const Evaluation *evaluation) {
  return evaluate_reduction(evaluation, larger, -INFINITY, false);
}

static const Attr *evaluate_mean(const Evaluation *evaluation) {
  return evaluate_reduction(evaluation, add, 0, true);
}

#define REDUCTION(id, function, what)                                                           \
  const OpInfo id = {                                                                           \
      .name = "toy." #function,                                                                 \
      .summary = what " of all elements, as a scalar; or along an axis, which stays with size " \
                      "1. A negative axis counts from the end.",                                \
      .example = "%b = toy." #function " %a axis 1 : (tensor<2x3xf64>) -> tensor<2x1xf64>",     \
      .traits = TOY_TRAITS,                                                                     \
      .operands = FIELDS(TENSOR("input")),                                                      \
      .results = RESULT(&T_F64_TENSOR),                                                         \
      .may_be_foreign = true,                                                                   \
      .attrs = ATTRS(OPTIONAL("axis", &A_I64)),                                                 \
      .format = "$input (`axis` $axis^)?" FORMAT_SIGNATURE,                                     \
      .infer = toy_infer_reduction,                                                             \
      .evaluate = evaluate_##function,                                                          \
      .derivative = toy_derive_##function}

REDUCTION(TOY_SUM, sum, "The sum");
REDUCTION(TOY_MAX, max, "The largest");
REDUCTION(TOY_MEAN, mean, "The mean");

static Value *drop_redundant_broadcast(Builder *builder, Op *op) {
  return type_is_static(op_result(op)->type) ? fold_same_type(builder, op) : NULL;
}

const OpInfo TOY_BROADCAST = {
    .name = "toy.broadcast",
    .summary = "Stretches a tensor to fit another, by NumPy's rule: missing dimensions are added "
               "in front, and those of size 1 are repeated.",
    .example = "%c = toy.broadcast %a like %b : (tensor<3xf64>, tensor<2x3xf64>) -> "
               "tensor<2x3xf64>",
    .traits = TOY_TRAITS,
    .operands = FIELDS(TENSOR("input"), TENSOR("like")),
    .results = RESULT(&T_F64_TENSOR),
    .may_be_foreign = true,
    .format = "$input `like` $like" FORMAT_SIGNATURE,
    .infer = toy_infer_broadcast,
    .evaluate = evaluate_broadcast,
    .derivative = toy_derive_broadcast,
    .rules = RULES({"drop-redundant-broadcast", .fold = drop_redundant_broadcast}),
};

// Shapes are left to the shape analysis, which can say through which calls they came.
static void verify_repeat(Check *check, const Op *op) {
  const Block *body = op_body(op);
  check_that(check, op_integer_attr(op, "count", 0) >= 0, "needs a count that is not negative");
  if (!check_that(check, body && !body->next && op_is(body->last, &TOY_YIELD),
                  "needs one block, which ends with 'toy.yield'"))
    return;
  bool agrees = op->result_count == op->operand_count &&
                body->arguments.count == op->operand_count &&
                body->last->operand_count == op->operand_count;
  VEC_EACH (argument, &body->arguments)
    agrees &= constraint_holds(&T_F64_TENSOR, (*argument)->type);
  check_that(check, agrees,
             "needs a tensor for each operand as its block's argument, yield and result");
}

const OpInfo TOY_REPEAT = {
    .name = "toy.repeat",
    .summary = "Runs its block a number of times, each on what the one before has yielded. The "
               "shapes must stay the same.",
    .example = "%b = toy.repeat 3 (%a) { ^bb0(%x: tensor<2xf64>): toy.yield %x : tensor<2xf64> } "
               ": (tensor<2xf64>) -> tensor<2xf64>",
    .traits = OP_NESTED_EFFECTS | OP_REFINABLE,
    .operands = FIELDS(MANY("initial", &T_F64_TENSOR)),
    .results = FIELDS(MANY("results", &T_F64_TENSOR)),
    .attrs = ATTRS(REQUIRED("count", &A_I64)),
    .regions = REGIONS("body"),
    .format = "$count ` ` `(` $initial `)` $body" FORMAT_SIGNATURE,
    .verify = verify_repeat,
    .may_be_foreign = true,
};

const OpInfo TOY_YIELD = {
    .name = "toy.yield",
    .summary = "Ends a turn of `toy.repeat`, with the state for the next.",
    .example = "toy.yield %x : tensor<2xf64>",
    .traits = OP_TERMINATOR | OP_REFINABLE,
    .operands = FIELDS(MANY("operands", &T_F64_TENSOR)),
    .format = FORMAT_TERMINATOR,
    .may_be_foreign = true,
};

// It is not pure, since two that watch one value belong to different gradients.
const OpInfo TOY_WATCH = {
    .name = "toy.watch",
    .summary = "The same tensor, as a variable for `toy.grad`.",
    .example = "%x = toy.watch %a : tensor<2xf64>",
    .traits = OP_ELEMENTWISE | OP_REFINABLE,
    .operands = FIELDS(TENSOR("input")),
    .results = RESULT(&T_F64_TENSOR),
    .may_be_foreign = true,
    .format = "$input" FORMAT_SAME_OR_SIGNATURE,
    .infer = toy_infer_elementwise,
    .evaluate = evaluate_reshape,
    .derivative = toy_derive_identity,
};

const OpInfo TOY_GRAD = {
    .name = "toy.grad",
    .summary = "The gradient of a scalar in a tensor that it was computed from.",
    .example = "%g = toy.grad %y in %x : (tensor<f64>, tensor<2xf64>) -> tensor<2xf64>",
    .traits = TOY_TRAITS,
    .operands = FIELDS(TENSOR("scalar"), TENSOR("variable")),
    .results = RESULT(&T_F64_TENSOR),
    .may_be_foreign = true,
    .format = "$scalar `in` $variable" FORMAT_SIGNATURE,
    .infer = toy_infer_grad,
};

const OpInfo TOY_INPUT = {
    .name = "toy.input",
    .summary = "The numbers of an `--input` file, by its position.",
    .example = "%a = toy.input 0 : tensor<2x3xf64>",
    .traits = OP_PURE,
    .results = RESULT(&T_F64_TENSOR),
    .may_be_foreign = true,
    .attrs = ATTRS(REQUIRED("index", &A_I64)),
    .format = "$index" FORMAT_RESULT,
};

const OpInfo TOY_OUTPUT = {
    .name = "toy.output",
    .summary = "Gives the numbers for a `--save` file, by its position.",
    .example = "toy.output 0, %a : tensor<2x3xf64>",
    .traits = OP_REFINABLE,
    .operands = FIELDS(TENSOR("input")),
    .attrs = ATTRS(REQUIRED("index", &A_I64)),
    .format = "$index `,` " FORMAT_PRINT,
    .may_be_foreign = true,
};
