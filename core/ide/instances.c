#include "ide/instances.h"

#include "dialects/toy.h"

const Op *value_function(const Value *value) {
  const Block *block = value->op ? value->op->block : value->block;
  const Op *owner = block && block->region ? block->region->op : NULL;
  return !owner || op_has_trait(owner, OP_FUNCTION) ? owner : op_enclosing(owner, OP_FUNCTION);
}

Instances instances_of(const Unit *unit, Arena *arena, const Op *function) {
  Instances found = {0};
  const Function *shapes = function ? shapes_function(&unit->shapes, function) : NULL;
  if (!shapes)
    return found;
  VEC_EACH (instance, &shapes->instances)
    if (instance_is_concrete(*instance))
      arena_push(arena, &found, *instance);
  if (!found.count && shapes->base)
    arena_push(arena, &found, shapes->base);
  return found;
}

static const char *choice_for(const Unit *unit, const Op *function) {
  VEC_EACH (choice, &unit->choices)
    if (str_is(symbol_name(function), choice->function))
      return choice->instance;
  return NULL;
}

const Instance *instance_followed(const Unit *unit, const Op *function) {
  const Function *shapes = function ? shapes_function(&unit->shapes, function) : NULL;
  if (!shapes)
    return NULL;
  const char *choice = choice_for(unit, function);
  const Instance *followed = NULL;
  Text label = {0};
  VEC_EACH (instance, &shapes->instances) {
    if (!instance_is_concrete(*instance))
      continue;
    text_truncate(&label, 0);
    if (choice)
      instance_describe(&label, *instance);
    bool is_final = !choice || str_is(text_str(&label), choice);
    followed = is_final || !followed ? *instance : followed;
    if (is_final)
      break;
  }
  text_free(&label);
  return followed ? followed : shapes->base;
}

const Type *followed_type(const Unit *unit, const Value *value) {
  return instance_type(instance_followed(unit, value_function(value)), value);
}

const char *shape_label(Arena *arena, const Type *type) {
  Text text = {0};
  type_print_as_shape(&text, type);
  return text_finish(&text, arena);
}

const char *instance_label(Arena *arena, const Instance *instance) {
  Text text = {0};
  instance_describe(&text, instance);
  return text_finish(&text, arena);
}
