#include "dialects/arith.h"
#include "dialects/builtin.h"
#include "dialects/func.h"
#include "dialects/toy.h"
#include "ir/conversion.h"

#include "passes/pass.h"

static const Type *convert_type(Context *context, const Type *type) {
  return type->info == &TOY_INT_TYPE ? type_integer(context, type->width) : type;
}

static bool has_tensors(Types types) {
  VEC_EACH (type, &types)
    if (type_is_tensor_or_struct(*type))
      return true;
  return false;
}

// A function on tensors stays a toy.func, for toy-to-affine.
static bool becomes_func(const Op *function) {
  return !op_is(function, &TOY_FUNC) || (!has_tensors(function_type(function)->members) &&
                                         !has_tensors(function_type(function)->results));
}

static const OpInfo *counterpart(Conversion *conversion, const Op *op) {
  if (op_is(op, &TOY_FUNC))
    return becomes_func(op) ? &FUNC_FUNC : NULL;
  if (op_is(op, &TOY_CALL) || op_is(op, &TOY_GENERIC_CALL))
    return becomes_func(symbol_table_callee(&conversion->symbols, op)) ? &FUNC_CALL : NULL;
  bool is_return = op_is(op, &TOY_RETURN) || op_is(op, &TOY_RET);
  return is_return && op_is(op_parent(op), &FUNC_FUNC) &&
                 !has_tensors(function_type(op_parent(op))->results)
             ? &FUNC_RETURN
             : NULL;
}

// An op that we do not know keeps its types, and meets the converted ones through casts.
static bool is_illegal(Conversion *conversion, const Op *op) {
  return !op_has_trait(op, OP_FOREIGN) && (toy_is_integer_op(op) || counterpart(conversion, op) ||
                                           conversion_changes_types(conversion, op));
}

static bool lower_const(Conversion *conversion, Op *op) {
  const Attr *value =
      attr_integer(conversion->builder.arena, conversion_type(conversion, op_result(op)->type),
                   op_integer_attr(op, "value", 0));
  return replace_by_value(conversion, op, build_constant(&conversion->builder, value));
}

static bool lower_sum(Conversion *conversion, Op *op) {
  if (!toy_is_integer_op(op))
    return false;
  Values terms = conversion_operands(conversion, op);
  Value *sum = terms.items[0];
  for (size_t i = 1; i < terms.count; i++)
    sum = build_value(&conversion->builder, conversion->pattern->to, NULL,
                      VALUES(sum, terms.items[i]));
  return replace_by_value(conversion, op, sum);
}

static bool convert_other(Conversion *conversion, Op *op) {
  const OpInfo *info = counterpart(conversion, op);
  if (info)
    rewrite_set_record(&conversion->builder, op, info);
  return convert_in_place(conversion, op);
}

static const Pattern PATTERNS[] = {
    {"lower-const", &TOY_CONST, lower_const, NULL},
    {"lower-sum", &TOY_ADD, lower_sum, &ARITH_ADDI},
    {"lower-sum", &TOY_SUB, lower_sum, &ARITH_SUBI},
    {"convert-other", NULL, convert_other, NULL},
    {0},
};

static bool convert_toy_to_arith(PassRun *run) {
  ConversionTarget target = {run->pass->name, is_illegal, convert_type, &BUILTIN_CAST,
                             .pattern_sets = (const Pattern *const[]){PATTERNS, NULL}};
  return conversion_apply(run->module, &target, NULL, run->diagnostics);
}

const Pass CONVERT_TOY_TO_ARITH = {
    .name = "convert-toy-to-arith",
    .summary = "Lowers the toy dialect's integer ops to arith and func, and `!toy.int<N>` to `iN`.",
    .run = convert_toy_to_arith,
};
