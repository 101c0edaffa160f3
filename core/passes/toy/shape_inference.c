#include "dialects/toy.h"
#include "ir/inference.h"
#include "passes/pass.h"

// A user that insists on the declared type keeps seeing it, through a cast.
static void refine(Builder *builder, Op *op, Value *result, const Type *type) {
  const Type *declared = result->type;
  if (type == declared || type->kind != TYPE_TENSOR)
    return;
  rewrite_under(builder, "infer-shape", op);
  rewrite_remark(builder, "%s gives %s", op->info->name, type->name);
  if (!value_is_refinable(result)) {
    if (op_is(op, &TOY_CAST))
      return;
    builder_move_after(builder, op);
    if (!result->op)
      *builder = builder_at_start(builder, result->block);
    Value *cast = build_value(builder, &TOY_CAST, declared, VALUES(NULL));
    rewrite_replace_uses(builder, result, cast);
    rewrite_set_operand(builder, cast->op, 0, result);
  }
  rewrite_set_type(builder, result, type);
}

// The state has the shapes that it starts with.
static void infer_repeat(Builder *builder, Op *op) {
  for (size_t i = 0; i < op->operand_count; i++) {
    Value *states[] = {block_argument(op_body(op), i), &op->results[i]};
    for (size_t j = 0; j < COUNT_OF(states); j++)
      if (states[j]->type->is_unranked)
        refine(builder, op, states[j], op_operand_type(op, i));
  }
}

static bool infer(PassRun *run, Builder *builder, Op *op) {
  if (op_is(op, &TOY_REPEAT))
    infer_repeat(builder, op);
  if (!op->info->infer || op_result(op)->type->kind != TYPE_TENSOR)
    return true;
  Types operands = values_types(builder->arena, op_operands_from(builder->arena, op, 0));
  size_t errors = diagnostics_error_count(run->diagnostics);
  refine(builder, op, op_result(op),
         infer_result_type(builder->context, op, operands, run->diagnostics));
  return diagnostics_error_count(run->diagnostics) == errors;
}

// Only where no call depends on the signature.
static void refine_signature(Builder *builder, Op *function, const Map *called) {
  const Op *exit = op_body(function)->last;
  if (!op_is(function, &TOY_FUNC) || !op_is(exit, &TOY_RETURN) || op_body(function)->next ||
      map_get(called, symbol_name(function)))
    return;
  Types results = values_types(builder->arena, op_operands_from(builder->arena, exit, 0));
  rewrite_under(builder, "infer-result-shape", function);
  if (!types_equal(results, function_type(function)->results))
    function_set_results(builder, function, results);
}

// One remark for a function, at the call that stands in the way, or else at the function.
static void explain_unknown_shapes(Builder *builder, Op *function) {
  size_t unknown = 0;
  Op *call = NULL;
  EACH_NESTED_OP (op, function) {
    if (op->result_count != 1 || !op_result(op)->type->is_unranked)
      continue;
    unknown++;
    call = !call && op_has_trait(op, OP_CALL) ? op : call;
  }
  rewrite_under(builder, "infer-shape", function);
  if (unknown)
    rewrite_refuse(builder, call ? call : function, "%zu shape%s not inferred: %s", unknown,
                   plural(unknown),
                   call ? "run inline first"
                        : "that depends on the function's arguments, so run inline first");
}

static bool infer_shapes(PassRun *run) {
  Builder builder = builder_new(run->module);
  OpList ops = op_collect(run->module->root, NULL), functions = pass_functions(run);
  Map called = {0};
  bool succeeded = true;
  VEC_EACH (op, &ops) {
    succeeded = succeeded && infer(run, &builder, *op);
    if (op_has_trait(*op, OP_CALL))
      map_put(&called, symbol_referenced(*op), *op);
  }
  VEC_EACH (function, &functions)
    if (succeeded)
      refine_signature(&builder, *function, &called);
  VEC_EACH (function, &functions)
    if (succeeded && rewrite_is_explained(&builder))
      explain_unknown_shapes(&builder, *function);
  map_free(&called);
  vec_free(&functions);
  vec_free(&ops);
  return succeeded;
}

const Pass TOY_SHAPE_INFERENCE = {
    .name = "toy-shape-inference",
    .summary =
        "Gives each toy op the shape that its operands imply. It does not look through calls.",
    .run = infer_shapes,
    .aliases = "shape-inference",
};
