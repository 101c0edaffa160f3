#include "analysis/values.h"
#include "front/toy/tokens.h"
#include "ide/all_sizes.h"
#include "ide/describe.h"
#include "ide/instances.h"

// Each function's values have a budget, but some editors ask for the hints of a whole file. The
// memory that evaluation takes is a measure of its work that is the same on every machine.
enum { MOST_VALUE_BYTES = 4 << 20 };

typedef struct {
  const Unit *unit;
  Arena *arena;
  Range range;
  const Item *item;
  Hints hints;
  Arena values;
  Sizes *sizes; // of the item's function, if its dimensions have names
} Hinting;

static bool is_wanted(const Hinting *self, size_t offset_in_item) {
  return range_touches(self->range, self->item->range.start + offset_in_item);
}

static void add(Hinting *self, Hint hint) {
  hint.offset += self->item->range.start;
  arena_push(self->arena, &self->hints, hint);
}

// Only where the text does not say it already.
static void hint_name(Hinting *self, const Mention *name) {
  Str after = str_trim(str_after(item_text(self->unit->document, self->item), name->range.end));
  const Type *type = followed_type(self->unit, name->value);
  bool is_toy = unit_is_toy(self->unit);
  const char *named = self->sizes ? sizes_spell(self->sizes, self->arena, name->value) : NULL;
  if (named && str_at(after, 0) != '<') {
    add(self, (Hint){HINT_SHAPE, name->range.end, .label = named});
    return;
  }
  if (!type_is_informative(type) || (is_toy ? str_at(after, 0) == '<' : type == name->value->type))
    return;
  Instances instances = instances_of(self->unit, self->arena, value_function(name->value));
  add(self, (Hint){.kind = HINT_SHAPE,
                   .offset = name->range.end,
                   .label = shape_label(self->arena, type),
                   .is_insertable =
                       is_toy && type->kind == TYPE_TENSOR && type->rank && instances.count == 1});
}

// A loaded op's format may leave the type of a result out.
static bool hint_left_out_type(Hinting *self, const Mention *name) {
  const Op *op = name->value->op;
  const Type *type = name->value->type;
  if (unit_is_toy(self->unit) || !op_has_trait(op, OP_LOADED) || op->result_count != 1 ||
      type->kind == TYPE_UNKNOWN)
    return false;
  Str text = str_range(item_text(self->unit->document, self->item), op->range);
  if (str_find(text, type->name) < text.length)
    return false;
  add(self,
      (Hint){HINT_SHAPE, name->range.end, .label = arena_printf(self->arena, ": %s", type->name)});
  return true;
}

static void hint_result(Hinting *self, const Mention *name) {
  const Instance *instance =
      instance_followed(self->unit, place_function((Place){self->unit, self->item, name}));
  const Value *result = self->sizes ? returned_value(instance->function->source.op) : NULL;
  const char *shape = result ? sizes_spell(self->sizes, self->arena, result) : NULL;
  if (!shape && instance && instance->results.count == 1 &&
      type_is_informative(instance->results.items[0]))
    shape = shape_label(self->arena, instance->results.items[0]);
  if (!shape)
    return;
  Str text = item_text(self->unit->document, self->item);
  ToyToken token = {.range = name->range};
  do
    token = toy_next_token(text, token.range.end);
  while (token.kind != ')' && token.kind != '{' && token.kind != TOY_END);
  if (token.kind == ')' && is_wanted(self, token.range.end))
    add(self, (Hint){.kind = HINT_SHAPE,
                     .offset = token.range.end,
                     .label = arena_printf(self->arena, "-> %s", shape),
                     .pads_left = true});
}

static void hint_shapes(Hinting *self) {
  self->sizes = unit_is_toy(self->unit)
                    ? named_sizes_of(self->unit, op_body(self->item->holder)->first)
                    : NULL;
  VEC_EACH (each, &self->item->mentions) {
    const Mention *name = *each;
    if (name->defines && name->value && is_wanted(self, name->range.end)) {
      if (!hint_left_out_type(self, name))
        hint_name(self, name);
    } else if (name->defines && name->kind == MENTION_FUNCTION && unit_is_toy(self->unit)) {
      hint_result(self, name);
    }
  }
  sizes_delete(self->sizes);
}

static bool is_print(const Op *op) {
  return op->operand_count == 1 && op_has_trait(op, OP_PRINTS);
}

static void hint_values(Hinting *self, const Op *function) {
  const Instance *instance = instance_followed(self->unit, function);
  if (!op_body(function) || (!instance && diagnostics_error_count(&self->item->diagnostics)))
    return;
  Str text = item_text(self->unit->document, self->item);
  KnownValues values = {0};
  bool are_known = false;
  EACH_OP (op, op_body(function)) {
    size_t end = op->range.end + (str_at(text, op->range.end) == ';');
    if (!is_print(op) || !is_wanted(self, end))
      continue;
    if (!are_known)
      values = known_values_new(self->unit->document->context, &self->values, function, instance);
    are_known = true;
    const Attr *value = known_value(&values, op_operand(op, 0));
    if (value && value->kind == ATTR_DENSE && values.is_only_call)
      add(self, (Hint){.kind = HINT_VALUE,
                       .offset = end,
                       .label = arena_printf(self->arena, "= %s",
                                             describe_in_one_line(value, self->arena)),
                       .pads_left = true});
  }
  known_values_free(&values);
}

static int by_offset(const void *a, const void *b) {
  return COMPARE(((const Hint *)a)->offset, ((const Hint *)b)->offset);
}

Hints ide_hints(const Unit *unit, Arena *arena, Range range, bool with_shapes, bool with_values) {
  Hinting self = {.unit = unit, .arena = arena, .range = range};
  ItemSpan items = unit_items_in(unit, range);
  VEC_EACH (item, &items) {
    self.item = *item;
    if (with_shapes)
      hint_shapes(&self);
    EACH_OP (op, op_body(self.item->holder))
      if (with_values && self.values.size < MOST_VALUE_BYTES && op_has_trait(op, OP_FUNCTION))
        hint_values(&self, op);
  }
  arena_free(&self.values);
  vec_sort(&self.hints, by_offset);
  return self.hints;
}
