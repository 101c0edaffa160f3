// Reverse-mode differentiation: from the scalar back to the variables, each op hands its result's
// gradient on to its operands.
#include "dialects/toy_rules.h"

typedef struct {
  Builder *builder;
  Map depends;   // the values that depend on a watched one
  Map gradients; // what each has been handed so far
  OpList way;    // the ops that give those values, in order
} Sweep;

static bool uses_dependent(const Sweep *self, const Op *op) {
  size_t counted = op_is(op, &TOY_BROADCAST) ? 1 : op->operand_count; // not the one for its shape
  for (size_t i = 0; i < counted; i++)
    if (map_get_pointer(&self->depends, op_operand(op, i)))
      return true;
  return false;
}

static bool depends_on_watched(const Sweep *self, const Op *op) {
  EACH_NESTED_OP (inner, op)
    if (uses_dependent(self, inner))
      return true;
  return uses_dependent(self, op);
}

// Nothing before the first watched value can depend on one.
static Op *first_to_look_at(const Sweep *self, size_t watched) {
  Op *op = self->builder->before ? self->builder->before->previous : self->builder->block->last;
  for (; op; op = op->previous)
    if (op->result_count && map_get_pointer(&self->depends, op_result(op)) && !--watched)
      return op->next;
  return self->builder->block->first;
}

static void find_way(Sweep *self, Values watched) {
  VEC_EACH (value, &watched)
    map_put_pointer(&self->depends, *value, *value);
  for (Op *op = first_to_look_at(self, watched.count); op != self->builder->before; op = op->next) {
    if (!op->result_count || !depends_on_watched(self, op))
      continue;
    vec_push(&self->way, op);
    for (size_t i = 0; i < op->result_count; i++)
      map_put_pointer(&self->depends, &op->results[i], op);
  }
}

static void hand_to(Sweep *self, Value *value, Value *gradient) {
  if (gradient->type->rank > value->type->rank)
    gradient = build_toy(self->builder, &TOY_SUM, VALUES(gradient));
  Value *before = map_get_pointer(&self->gradients, value);
  map_put_pointer(&self->gradients, value,
                  before ? build_toy(self->builder, &TOY_ADD, VALUES(before, gradient)) : gradient);
}

static bool has_known_shapes(const Op *op) {
  for (size_t i = 0; i < op->operand_count; i++)
    if (!type_is_static(op_operand_type(op, i)))
      return false;
  return type_is_static(op_result(op)->type);
}

// False if the gradient must pass through the op, and cannot.
static bool differentiate(Sweep *self, Op *op) {
  bool is_needed = false;
  for (size_t i = 0; i < op->result_count; i++)
    is_needed |= map_get_pointer(&self->gradients, &op->results[i]) != NULL;
  if (!is_needed || !op->info->derivative || !has_known_shapes(op))
    return !is_needed;
  Value *gradient = map_get_pointer(&self->gradients, op_result(op));
  self->builder->range = op->range;
  rewrite_under(self->builder, "differentiate", op);
  rewrite_remark(self->builder, "%s hands its result's gradient back", op->info->name);
  for (size_t i = 0; i < op->operand_count; i++) {
    Value *part = map_get_pointer(&self->depends, op_operand(op, i))
                      ? op->info->derivative(self->builder, op, i, gradient)
                      : NULL;
    if (part)
      hand_to(self, op_operand(op, i), part);
  }
  return true;
}

Gradients build_gradients(Builder *builder, Value *scalar, Values watched) {
  Sweep self = {.builder = builder};
  Range range = builder->range;
  find_way(&self, watched);
  map_put_pointer(&self.gradients, scalar, build_toy_filled(builder, scalar->type, 1));
  Op *obstacle = NULL;
  while (self.way.count && !obstacle) {
    Op *op = vec_pop(&self.way);
    obstacle = differentiate(&self, op) ? NULL : op;
  }
  builder->range = range;
  ValueList found = {0};
  for (size_t i = 0; !obstacle && i < watched.count; i++) {
    Value *gradient = map_get_pointer(&self.gradients, watched.items[i]);
    gradient = gradient ? gradient : build_toy_filled(builder, watched.items[i]->type, 0);
    arena_push(builder->arena, &found, gradient);
  }
  map_free(&self.depends);
  map_free(&self.gradients);
  vec_free(&self.way);
  return (Gradients){VALUES_OF(found), obstacle};
}
