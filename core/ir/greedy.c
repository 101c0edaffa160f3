#include "ir/greedy.h"

#include "ir/equivalence.h"

// Rules that only simplify apply a few times to each op, so one that gets this far never ends.
enum { APPLICATIONS_PER_OP = 64, SPARE_APPLICATIONS = 10000, LAST_APPLICATIONS = 16 };

// The ops that a change may have let a rule apply to.
typedef struct {
  Listener listener;
  OpList ops;
} Worklist;

static void enqueue(Worklist *self, Op *op) {
  if (op && !op->is_queued) {
    op->is_queued = true;
    vec_push(&self->ops, op);
  }
}

static void hear(Listener *listener, Event event) {
  Worklist *self = (Worklist *)listener;
  if (event.kind == EVENT_ADDED || event.kind == EVENT_CHANGING)
    enqueue(self, event.op);
  if (event.kind != EVENT_ERASING)
    return;
  // Without this use its operands may be dead, and its parent empty.
  for (Op *inner = event.op; inner; inner = op_walk_next(inner, event.op))
    for (size_t i = 0; i < inner->operand_count; i++)
      enqueue(self, op_operand(inner, i)->op);
  enqueue(self, op_parent(event.op));
}

static bool try_rule(Builder *builder, const Rule *rule, Op *op) {
  builder->rule = rule;
  rewrite_under(builder, rule->name, op);
  if (rule->rewrite)
    return rule->rewrite(builder, op);
  Value *folded = rule->fold(builder, op);
  if (!folded || folded == op_result(op))
    return false;
  rewrite_replace(builder, op, VALUES(folded));
  return true;
}

static void erase_dead(Builder *builder, Op *op) {
  rewrite_under(builder, "erase-dead-op", op);
  rewrite_erase(builder, op);
}

// Whether a rule applied. It is then the builder's.
static bool simplify(Builder *builder, Op *op, bool by_patterns) {
  builder_move_before(builder, op);
  if (op_is_dead(op)) {
    erase_dead(builder, op);
    return false;
  }
  const Registry *registry = builder->context->registry;
  if (by_patterns) {
    const RuleList *patterns = map_get(&registry->patterns_by_op, str_from(op->info->name));
    for (size_t i = 0; patterns && i < patterns->count; i++)
      if (!patterns->items[i]->obstacle && try_rule(builder, patterns->items[i], op))
        return true;
    return false;
  }
  // Hooks rely on the verifier, which passes over ops with operands of unknown type.
  for (size_t i = 0; i < op->operand_count; i++)
    if (op_operand_type(op, i)->kind == TYPE_UNKNOWN)
      return false;
  VEC_EACH (rule, &op->info->rules)
    if (try_rule(builder, rule, op))
      return true;
  const RuleList *added = map_get_pointer(&registry->rules, op->info);
  for (size_t i = 0; added && i < added->count; i++)
    if (try_rule(builder, added->items[i], op))
      return true;
  return false;
}

// An opaque op's regions may not see the function's values, so their constants stay.
static void gather_constants(Builder *builder, Op *function) {
  Block *entry = op_body(function);
  OpList ops = op_collect(function, NULL);
  OpSet constants = {0};
  Op *last = NULL;
  VEC_EACH (each, &ops) {
    Op *op = *each;
    if (!op_has_trait(op, OP_CONSTANT) ||
        op_enclosing(op, OP_FUNCTION | OP_MODULE | OP_FOREIGN) != function)
      continue;
    Op *first = op_set_intern(&constants, op);
    rewrite_under(builder, first == op ? "hoist-constant" : "merge-equal-constants", op);
    if (first == op) {
      rewrite_move(builder, op, entry, last ? last->next : entry->first);
      last = op;
    } else {
      rewrite_replace(builder, op, VALUES(op_result(first)));
    }
  }
  op_set_free(&constants);
  vec_free(&ops);
}

static void remember(EndlessRules *self, const Rule *rule) {
  VEC_EACH (each, self)
    if (*each == rule)
      return;
  if (self->count < COUNT_OF(self->items))
    self->items[self->count++] = rule;
}

static EndlessRules apply_until_done(Module *module, bool may_reassociate, bool by_patterns) {
  EndlessRules last = {0};
  Worklist worklist = {{hear, .next = module->listener}, op_collect(module->root, NULL)};
  VEC_EACH (op, &worklist.ops)
    (*op)->is_queued = true;
  Builder builder = builder_new(module);
  builder.listener = &worklist.listener;
  builder.may_reassociate = may_reassociate;
  size_t allowed = APPLICATIONS_PER_OP * worklist.ops.count + SPARE_APPLICATIONS;
  for (size_t next = 0; next < worklist.ops.count; next++) {
    Op *op = worklist.ops.items[next];
    op->is_queued = false;
    if (!op->block || !allowed || !simplify(&builder, op, by_patterns))
      continue;
    if (allowed-- <= LAST_APPLICATIONS)
      remember(&last, builder.rule);
  }
  vec_free(&worklist.ops);
  return allowed ? (EndlessRules){0} : last;
}

EndlessRules rewrite_by_patterns(Module *module) {
  return apply_until_done(module, false, true);
}

EndlessRules rewrite_greedily(Module *module, bool may_reassociate) {
  EndlessRules endless = apply_until_done(module, may_reassociate, false);
  Builder builder = builder_new(module);
  EACH_OP (op, op_body(module->root))
    if (op_has_trait(op, OP_FUNCTION) && op_body(op))
      gather_constants(&builder, op);
  return endless;
}

void erase_dead_ops(Module *module, bool (*is_candidate)(const Op *op)) {
  Builder builder = builder_new(module);
  OpList ops = op_collect(module->root, NULL);
  while (ops.count) {
    Op *op = vec_pop(&ops);
    if (!op->block || (is_candidate && !is_candidate(op)) || !op_is_dead(op))
      continue;
    // Blocks need not be in the order of their uses, so a producer may have been passed already.
    for (size_t i = 0; i < op->operand_count; i++) {
      Op *producer = op_operand(op, i)->op;
      if (producer && producer->block != op->block && value_has_one_use(op_operand(op, i)))
        vec_push(&ops, producer);
    }
    erase_dead(&builder, op);
  }
  vec_free(&ops);
}
