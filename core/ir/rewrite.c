#include "ir/rewrite.h"

#include "ir/equivalence.h"

static void simplify(Builder *builder, Op *op) {
  builder_move_before(builder, op);
  if (op_is_dead(op)) {
    builder_erase(builder, op);
    return;
  }
  // Hooks rely on the verifier, which passes over ops with operands of unknown type.
  for (size_t i = 0; i < op->operand_count; i++)
    if (op_operand_type(op, i)->kind == TYPE_UNKNOWN)
      return;
  Value *folded = op->info->fold ? op->info->fold(builder, op) : NULL;
  if (folded && folded != op_result(op))
    builder_replace(builder, op, VALUES(folded));
  else if (op->info->canonicalize)
    op->info->canonicalize(builder, op);
}

// An opaque op's regions may not see the function's values, so their constants stay.
static void gather_constants(Op *function) {
  Block *entry = op_body(function);
  OpList ops = op_collect(function, NULL);
  OpSet constants = {0};
  Op *last = NULL;
  VEC_EACH (each, &ops) {
    Op *op = *each;
    if (!op_has_trait(op, OP_CONSTANT) ||
        op_enclosing(op, OP_FUNCTION | OP_MODULE | OP_OPAQUE) != function)
      continue;
    Op *first = op_set_intern(&constants, op);
    if (first == op) {
      op_move(op, entry, last ? last->next : entry->first);
      last = op;
    } else {
      value_replace_uses(op_result(op), op_result(first));
      op_erase(op);
    }
  }
  op_set_free(&constants);
  vec_free(&ops);
}

void rewrite_greedily(Module *module, bool may_reassociate) {
  OpList worklist = op_collect(module->root, NULL);
  VEC_EACH (op, &worklist)
    (*op)->is_queued = true;
  Builder builder = builder_new(module);
  builder.affected = &worklist;
  builder.may_reassociate = may_reassociate;
  for (size_t next = 0; next < worklist.count; next++) {
    Op *op = worklist.items[next];
    op->is_queued = false;
    if (op->block)
      simplify(&builder, op);
  }
  vec_free(&worklist);

  EACH_OP (op, op_body(module->root))
    if (op_has_trait(op, OP_FUNCTION) && op_body(op))
      gather_constants(op);
}

void erase_dead_ops(Op *root, bool (*is_candidate)(const Op *op)) {
  OpList ops = op_collect(root, NULL);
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
    op_erase(op);
  }
  vec_free(&ops);
}
