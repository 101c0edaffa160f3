#include "analysis/values.h"

#include "analysis/tape.h"
#include "dialects/toy.h"

enum { BUDGET = 200000, OP_COST = 96, LARGEST_TENSOR = 4096, DEEPEST_CALL = 64 };

typedef struct {
  Arena *arena;
  int64_t budget;
  size_t depth;
  Tape tape;
} Evaluator;

void known_values_free(KnownValues *self) {
  map_free(&self->known);
}

const Attr *known_value(const KnownValues *self, const Value *value) {
  return map_get_pointer(&self->known, value);
}

static const Attr **operands_of(Evaluator *self, const Map *known, const Op *op, bool needs_all) {
  const Attr **operands = ARENA_ARRAY(self->arena, const Attr *, op->operand_count);
  for (size_t i = 0; i < op->operand_count; i++) {
    operands[i] = map_get_pointer(known, op_operand(op, i));
    if (!operands[i] && needs_all)
      return NULL;
  }
  return operands;
}

static const Attr *evaluate_within_budget(void *evaluator, const Evaluation *evaluation) {
  Evaluator *self = evaluator;
  const Op *op = evaluation->op;
  const Type *type = evaluation->result;
  bool is_free = !op->operand_count || type_is_toy_struct(type);
  if (!is_free && (!type_is_static(type) || type_element_count(type) > LARGEST_TENSOR))
    return NULL;
  // A product does the most work for each element: one step per row of its right operand.
  const Type *right = op_has_trait(op, OP_PRODUCT) ? evaluation->operands[1]->type : NULL;
  int64_t steps = right && right->rank == 2 ? right->dims[0] : 1;
  int64_t cost = is_free ? 0 : type_element_count(type) * steps;
  if (!is_free &&
      evaluation->operands[0]->kind == ATTR_DENSE) // as a reduction reads more than it gives
    cost = MAX(cost, type_element_count(evaluation->operands[0]->type));
  if (cost > self->budget)
    return NULL;
  self->budget -= cost;
  return op->info->evaluate(evaluation);
}

static const Attr *evaluate_derivative(void *evaluator, const Evaluation *evaluation) {
  ((Evaluator *)evaluator)->budget -= OP_COST;
  return evaluate_within_budget(evaluator, evaluation);
}

static const Attr *evaluate(Evaluator *self, const Map *known, const Op *op,
                            const Instance *instance) {
  Evaluation evaluation = {self->arena, op, operands_of(self, known, op, true),
                           instance_type(instance, op_result(op))};
  if (!evaluation.operands)
    return NULL;
  if (op_is(op, &TOY_GRAD))
    return tape_gradient(&self->tape, evaluation.operands[0], evaluation.operands[1],
                         evaluate_derivative, self);
  const Attr *result = evaluate_within_budget(self, &evaluation);
  if (result)
    tape_note(&self->tape, &evaluation, result);
  return result;
}

// After a shape error a value may not have the type that the analysis goes on with.
static void learn(Map *known, const Instance *instance, const Value *value, const Attr *attr) {
  const Type *type = instance_type(instance, value);
  if (attr && (attr->kind == ATTR_DENSE ? attr->type == type : type_is_toy_struct(type)))
    map_put_pointer(known, value, attr);
}

static const Attr **run(Evaluator *self, Map *known, const Op *function, const Instance *instance,
                        const Attr **arguments, const Op *stop);

// A loop that is too long to follow leaves half of the budget to what comes after it.
static void run_repeat(Evaluator *self, Map *known, const Op *loop, const Instance *instance) {
  const Attr **state = operands_of(self, known, loop, true);
  int64_t spared = self->budget / 2;
  self->budget -= spared;
  for (int64_t turn = op_integer_attr(loop, "count", 0); turn > 0 && state; turn--) {
    Map inner = {0};
    EACH_NESTED_OP (op, loop)
      for (size_t i = 0; i < op->operand_count; i++)
        learn(&inner, instance, op_operand(op, i), map_get_pointer(known, op_operand(op, i)));
    state = run(self, &inner, loop, instance, state, NULL);
    map_free(&inner);
  }
  self->budget = MAX(self->budget, 0) + spared;
  for (size_t i = 0; state && i < loop->result_count; i++)
    learn(known, instance, &loop->results[i], state[i]);
}

// Runs the first block of a function or loop up to `stop`, or else to its end, whose operands it
// gives.
static const Attr **run(Evaluator *self, Map *known, const Op *function, const Instance *instance,
                        const Attr **arguments, const Op *stop) {
  const Block *body = op_body(function);
  for (size_t i = 0; arguments && i < body->arguments.count; i++)
    learn(known, instance, block_argument(body, i), arguments[i]);
  for (const Op *op = body->first; op && (self->budget -= OP_COST) > 0; op = op->next) {
    if (op == stop || op_has_trait(op, OP_RETURN) || op_is(op, &TOY_YIELD))
      return op == stop || !stop ? operands_of(self, known, op, false) : NULL;
    const Instance *callee =
        op_has_trait(op, OP_CALL) && op->result_count ? instance_callee(instance, op) : NULL;
    if (callee && self->depth < DEEPEST_CALL) {
      Map inner = {0};
      self->depth++;
      const Attr **results = run(self, &inner, callee->function->source.op, callee,
                                 operands_of(self, known, op, false), NULL);
      self->depth--;
      map_free(&inner);
      for (size_t i = 0; results && i < op->result_count; i++)
        learn(known, instance, &op->results[i], results[i]);
    } else if (op_is(op, &TOY_REPEAT) && stop && op_parent(stop) == op) {
      return run(self, known, op, instance, operands_of(self, known, op, false), stop);
    } else if (op_is(op, &TOY_REPEAT)) {
      run_repeat(self, known, op, instance);
    } else if (op->info->evaluate || op_is(op, &TOY_GRAD)) {
      learn(known, instance, op_result(op), evaluate(self, known, op, instance));
    }
  }
  return NULL;
}

static const Attr **arguments_of(Evaluator *self, const Instance *instance, bool *is_only_call) {
  if (!instance || !instance->caller || !instance->arguments.count || self->depth == DEEPEST_CALL)
    return NULL;
  *is_only_call &= instance->call_count == 1 && !op_is(op_parent(instance->call), &TOY_REPEAT);
  self->depth++;
  const Instance *caller = instance->caller;
  Map known = {0};
  const Attr **arguments = run(self, &known, caller->function->source.op, caller,
                               arguments_of(self, caller, is_only_call), instance->call);
  map_free(&known);
  self->depth--;
  return arguments;
}

KnownValues known_values_new(Context *context, Arena *arena, const Op *function,
                             const Instance *instance) {
  KnownValues values = {.is_only_call = true};
  Evaluator self = {arena, BUDGET, .tape.builder = {context, .arena = arena}};
  if (op_body(function))
    run(&self, &values.known, function, instance,
        arguments_of(&self, instance, &values.is_only_call), NULL);
  tape_free(&self.tape);
  return values;
}
