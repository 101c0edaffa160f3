#include "analysis/tape.h"

#include "dialects/toy.h"

void tape_free(Tape *self) {
  map_free(&self->values);
  map_free(&self->numbers);
}

static void tie(Tape *self, Value *value, const Attr *numbers) {
  map_put_pointer(&self->values, numbers, value);
  map_put_pointer(&self->numbers, value, numbers);
}

static Value *value_of(Tape *self, const Attr *numbers) {
  Builder *builder = &self->builder;
  builder->block = builder->block ? builder->block : ARENA_NEW(builder->arena, Block);
  Value *value = map_get_pointer(&self->values, numbers);
  if (!value) {
    value = build_toy_constant(builder, numbers, numbers->type);
    map_put_pointer(&self->numbers, value, numbers);
  }
  return value;
}

void tape_note(Tape *self, const Evaluation *evaluation, const Attr *result) {
  const Op *op = evaluation->op;
  bool is_watched = op_is(op, &TOY_WATCH);
  for (size_t i = 0; i < op->operand_count; i++)
    is_watched |= map_get_pointer(&self->values, evaluation->operands[i]) != NULL;
  if (!is_watched || result->kind != ATTR_DENSE)
    return;
  Value **operands = ARENA_ARRAY(self->builder.arena, Value *, op->operand_count);
  for (size_t i = 0; i < op->operand_count; i++)
    operands[i] = value_of(self, evaluation->operands[i]);
  tie(self,
      build_value_with(&self->builder, op->info, result->type,
                       (Values){operands, op->operand_count}, op->attrs),
      result);
}

const Attr *tape_gradient(Tape *self, const Attr *scalar, const Attr *variable,
                          const Attr *(*evaluate)(void *data, const Evaluation *evaluation),
                          void *data) {
  Value *watched = map_get_pointer(&self->values, variable);
  if (!watched || scalar->type->rank)
    return NULL;
  Value *result = value_of(self, scalar);
  const Op *before = self->builder.block->last;
  Gradients found = build_gradients(&self->builder, result, VALUES(watched));
  for (Op *op = before->next; op && !found.obstacle; op = op->next) {
    const Attr **operands = ARENA_ARRAY(self->builder.arena, const Attr *, op->operand_count);
    for (size_t i = 0; i < op->operand_count; i++)
      operands[i] = map_get_pointer(&self->numbers, op_operand(op, i));
    const Attr *numbers =
        evaluate(data, &(Evaluation){self->builder.arena, op, operands, op_result(op)->type});
    if (!numbers)
      return NULL;
    tie(self, op_result(op), numbers);
  }
  return found.obstacle ? NULL : map_get_pointer(&self->numbers, found.gradients.items[0]);
}
