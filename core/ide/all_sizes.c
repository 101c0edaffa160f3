#include "ide/all_sizes.h"

#include "dialects/toy.h"
#include "ide/instances.h"

Sizes *named_sizes_of(const Unit *unit, const Op *function) {
  const Function *shapes = function ? shapes_function(&unit->shapes, function) : NULL;
  return shapes && shapes->named_shapes ? sizes_new(unit->document->context, shapes) : NULL;
}

const Value *returned_value(const Op *function) {
  EACH_OP (op, op_body(function))
    if (op_has_trait(op, OP_RETURN))
      return op->operand_count == 1 ? op_operand(op, 0) : NULL;
  return NULL;
}

Demands demands_of(Place definition, Arena *arena) {
  const Op *op = unit_is_toy(definition.unit) ? place_function(definition) : NULL;
  const Function *function = op ? shapes_function(&definition.unit->shapes, op) : NULL;
  if (!function || instance_is_concrete(function->base) || function->base->has_errors)
    return (Demands){0};
  Sizes *sizes = sizes_new(definition.unit->document->context, function);
  Str text = item_text(definition.unit->document, definition.item);
  Demands self = {0};
  Text label = {0};
  bool says_more = false;
  text_add_char(&label, '(');
  VEC_EACH (each, &definition.item->mentions) {
    const Mention *name = *each;
    if (name->kind != MENTION_PARAMETER || !name->defines)
      continue;
    const char *shape = sizes_spell(sizes, arena, name->value);
    text_printf(&label, "%s%.*s%s", label.count > 1 ? ", " : "",
                STR_ARG(str_range(text, name->range)), shape ? shape : "");
    bool is_plain = name->extent.end == name->range.end;
    says_more |= shape && is_plain;
    if (shape && is_plain && !type_is_toy_struct(name->value->type))
      arena_push(arena, &self.edits,
                 (Edit){range_at(definition.item->range.start + name->range.end), shape});
  }
  const char *result = returned_value(op) ? sizes_spell(sizes, arena, returned_value(op)) : NULL;
  text_printf(&label, ")%s%s", result ? " -> " : "", result ? result : "");
  bool holds = !sizes_diagnostics(sizes)->list.count;
  self.label = says_more || result ? arena_string(arena, text_str(&label)) : NULL;
  text_free(&label);
  sizes_delete(sizes);
  return holds ? self : (Demands){0};
}
