#include "dialects/toy.h"
#include "ir/inference.h"
#include "passes/pass.h"

// A user that insists on the declared type keeps seeing it, through a cast.
static void refine(Builder *builder, Op *op, const Type *type) {
  Value *result = op_result(op);
  const Type *declared = result->type;
  if (type == declared || type->kind != TYPE_TENSOR)
    return;
  if (!toy_can_refine(result)) {
    if (op_is(op, &TOY_CAST))
      return;
    builder_move_after(builder, op);
    Value *cast = build_value(builder, &TOY_CAST, declared, VALUES(NULL));
    value_replace_uses(result, cast);
    op_set_operand(cast->op, 0, result);
  }
  result->type = type;
}

static bool infer(PassRun *run, Builder *builder, Op *op) {
  if (!op->info->infer || op_result(op)->type->kind != TYPE_TENSOR)
    return true;
  Types operands = values_types(builder->arena, op_operands_from(builder->arena, op, 0));
  size_t errors = diagnostics_error_count(run->diagnostics);
  refine(builder, op, infer_result_type(builder->context, op, operands, run->diagnostics));
  return diagnostics_error_count(run->diagnostics) == errors;
}

// Only where no call depends on the signature.
static void refine_signature(PassRun *run, Op *function, const Map *called) {
  const Op *exit = op_body(function)->last;
  Arena *arena = &run->module->arena;
  if (op_is(function, &TOY_FUNC) && op_is(exit, &TOY_RETURN) && !op_body(function)->next &&
      !map_get(called, symbol_name(function)))
    function_set_results(run->module, function,
                         values_types(arena, op_operands_from(arena, exit, 0)));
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
      refine_signature(run, *function, &called);
  map_free(&called);
  vec_free(&functions);
  vec_free(&ops);
  return succeeded;
}

const Pass TOY_SHAPE_INFERENCE = {
    "toy-shape-inference",
    "Gives each toy op the shape that its operands imply. It does not look through calls.",
    infer_shapes,
    "shape-inference",
};
