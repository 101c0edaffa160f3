#include "dialects/toy.h"
#include "passes/toy/lowering.h"

static bool explain_obstacle(PassRun *run, const Op *grad, const Op *obstacle) {
  const char *why =
      op_is(obstacle, &TOY_REPEAT) ? "it cannot go through a repeat"
      : obstacle->info->derivative || op_has_trait(obstacle, OP_CALL)
          ? "run inline and toy-shape-inference first"
          : arena_printf(&run->module->arena, "'%s' has no derivative", obstacle->info->name);
  Diagnostic *error = diagnostics_add(run->diagnostics, CODE_CANNOT_COMPILE, grad->range,
                                      "cannot take this gradient: %s", why);
  diagnostics_note(run->diagnostics, error, obstacle->range, "it would go through this");
  return false;
}

// The gradients of one scalar, such as those in a struct's fields, come from one sweep.
static bool differentiate(PassRun *run, Op *first) {
  Builder builder = builder_new(run->module);
  Value *scalar = op_operand(first, 0);
  ValueList watched = {0};
  for (Op *op = first; op_is(op, &TOY_GRAD) && op_operand(op, 0) == scalar; op = op->next) {
    Value *variable = op_operand(op, 1);
    if (!op_is(variable->op, &TOY_WATCH) || variable->op->block != op->block)
      return pass_fail(run, op, "its variable must be a 'toy.watch' in the same block");
    if (!type_is_static(variable->type) || !type_is_static(scalar->type) || scalar->type->rank)
      return pass_fail(run, op,
                       "its shapes are not known; run inline and toy-shape-inference first");
    arena_push(builder.arena, &watched, variable);
  }
  builder_move_before(&builder, first);
  rewrite_under(&builder, "start-gradient", first);
  rewrite_remark(&builder, "the gradient of the scalar in itself is 1");
  Gradients found = build_gradients(&builder, scalar, VALUES_OF(watched));
  if (found.obstacle)
    return explain_obstacle(run, first, found.obstacle);
  rewrite_under(&builder, "take-gradient", first);
  VEC_EACH (gradient, &found.gradients) {
    Op *next = first->next;
    builder_move_before(&builder, first);
    rewrite_replace(&builder, first,
                    VALUES(build_toy_cast(&builder, *gradient, op_result(first)->type)));
    first = next;
  }
  return true;
}

static bool take_gradients_in(PassRun *run, const Op *function) {
  OpList grads = op_collect(function, &TOY_GRAD);
  bool succeeded = true;
  VEC_EACH (grad, &grads)
    if (succeeded && (*grad)->block)
      succeeded = differentiate(run, *grad);
  vec_free(&grads);
  OpList watches = op_collect(function, &TOY_WATCH);
  Builder builder = builder_new(run->module);
  for (size_t i = 0; succeeded && i < watches.count; i++) {
    Op *watch = watches.items[i];
    builder_move_before(&builder, watch);
    rewrite_under(&builder, "stop-watching", watch);
    rewrite_replace(&builder, watch,
                    VALUES(build_toy_cast(&builder, op_operand(watch, 0), op_result(watch)->type)));
  }
  vec_free(&watches);
  return succeeded;
}

static bool take_gradients(PassRun *run) {
  OpList functions = pass_functions(run);
  bool succeeded = true;
  VEC_EACH (function, &functions)
    succeeded = succeeded && (function_is_generic(*function) || take_gradients_in(run, *function));
  vec_free(&functions);
  return succeeded;
}

const Pass TOY_GRAD_PASS = {
    .name = "toy-grad",
    .summary = "Replaces each `toy.grad` by the ops that compute it. It goes back from the scalar, "
               "and each op on the way adds its derivative.",
    .run = take_gradients,
};
