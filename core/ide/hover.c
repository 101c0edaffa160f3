#include "analysis/values.h"
#include "front/mlir/item.h"
#include "ide/all_sizes.h"
#include "ide/describe.h"
#include "ide/instances.h"
#include "ir/text/opaque.h"

enum { MOST_INSTANCES = 12, LONGEST_ALIAS = 400 };

typedef struct {
  Place place;
  Arena *arena;
  Text code, facts;
  Hover hover;
} Hovering;

static void add_line(Text *text) {
  text_add(text, text->count ? "\n" : "");
}

static const char *name_of(const Type *type) {
  return type->kind == TYPE_UNKNOWN ? "unknown" : type->name;
}

static void add_size(Hovering *self, const Instance *instance, const Value *value) {
  const Type *type = instance_type(instance, value);
  if (!type_is_static(type) || !type_is_number(type->element))
    return;
  long long count = type_element_count(type), bytes = type_byte_size(type);
  if (bytes == DYNAMIC) // too many to count
    return;
  text_printf(&self->facts, "%lld element%s, %lld byte%s", count, plural((size_t)count), bytes,
              plural((size_t)bytes));
  const Op *op = value->op;
  if (!op_has_trait(op, OP_PRODUCT) || op->operand_count < 2)
    return;
  const Type *left = instance_type(instance, op_operand(op, 0));
  const Type *right = instance_type(instance, op_operand(op, 1));
  if (type_is_static(left) && type_is_static(right) && right->rank == 2) {
    long long products = dynamic_multiply(type_element_count(left), right->dims[1]);
    if (products != DYNAMIC)
      text_printf(&self->facts, "; %lld multiplication%s", products, plural((size_t)products));
  }
}

static void add_numbers(Hovering *self, const Instance *instance, const Value *value) {
  const Op *function = value_function(value);
  if (!function || (!instance && diagnostics_error_count(&self->place.item->diagnostics)))
    return;
  KnownValues values =
      known_values_new(self->place.unit->document->context, self->arena, function, instance);
  const Attr *known = known_value(&values, value);
  if (known && known->kind == ATTR_DENSE) {
    self->hover.value = describe_matrix(known, self->arena);
    if (!values.is_only_call) {
      add_line(&self->facts);
      text_add(&self->facts, "The numbers are those of the first such call.");
    }
  }
  known_values_free(&values);
}

// The instances in the order shown: the one that is followed first.
static Instances shown_instances(Hovering *self, const Op *function) {
  Instances instances = instances_of(self->place.unit, self->arena, function);
  const Instance *followed = instance_followed(self->place.unit, function);
  for (size_t i = instances.count; i-- > 1;) {
    if (instances.items[i] == followed) {
      instances.items[i] = instances.items[i - 1];
      instances.items[i - 1] = followed;
    }
  }
  return instances;
}

static void add_rest(Hovering *self, size_t count) {
  if (count > MOST_INSTANCES)
    text_printf(&self->code, "\n%s and %zu more instances", unit_comment_mark(self->place.unit),
                count - MOST_INSTANCES);
}

static void add_value(Hovering *self, Str name, const Value *value) {
  const Unit *unit = self->place.unit;
  Instances instances = shown_instances(self, value_function(value));
  const Instance *followed = instances.count ? instances.items[0] : NULL;
  Sizes *sizes = unit_is_toy(unit) ? named_sizes_of(unit, value_function(value)) : NULL;
  const char *named = sizes ? sizes_spell(sizes, self->arena, value) : NULL;
  sizes_delete(sizes);
  if (named) {
    add_line(&self->code);
    text_printf(&self->code, "%.*s%s%s", STR_ARG(name), name.length ? ": " : "", named);
    if (!instance_is_concrete(followed))
      return;
  }
  for (size_t i = 0; i < MIN(MAX(instances.count, 1), MOST_INSTANCES); i++) {
    const Instance *instance = instances.count ? instances.items[i] : NULL;
    const Type *type = instance_type(instance, value);
    add_line(&self->code);
    if (name.length)
      text_printf(&self->code, "%.*s: ", STR_ARG(name));
    text_add(&self->code, name_of(type->kind == TYPE_UNKNOWN ? value_shown_type(value) : type));
    if (instances.count > 1)
      text_printf(&self->code, "  %s in %s", unit_comment_mark(unit),
                  instance_label(self->arena, instance));
  }
  add_rest(self, instances.count);
  add_size(self, followed, value);
  add_numbers(self, followed, value);
}

static void add_instances(Hovering *self, const Op *function) {
  Instances instances = shown_instances(self, function);
  for (size_t i = 0; i < MIN(instances.count, MOST_INSTANCES); i++) {
    const Instance *instance = instances.items[i];
    if (!instance_is_concrete(instance) || (!instance->arguments.count && !instance->results.count))
      continue;
    text_printf(&self->code, "\n%s (", unit_comment_mark(self->place.unit));
    types_print(&self->code, instance->arguments);
    text_add(&self->code, instance->results.count ? ") -> " : ")");
    if (instance->results.count == 1)
      text_add(&self->code, name_of(instance->results.items[0]));
    else
      types_print(&self->code, instance->results);
  }
  add_rest(self, instances.count);
}

static void hover_function(Hovering *self, Place definition) {
  Signature signature = describe_function(definition, self->arena);
  text_add(&self->code, signature.label);
  self->hover.documentation = signature.documentation;
  const Op *op = definition.mention->op;
  const Attr *type = op && !place_function(definition) ? op_attr(op, "type") : NULL;
  if (type && type->kind == ATTR_TYPE)
    text_printf(&self->code, ": %s", type->type->name);
  const char *demands = demands_of(definition, self->arena).label;
  if (demands)
    text_printf(&self->code, "\n# %s", demands);
  if (self->place.mention->value)
    add_value(self, str_from("result"), self->place.mention->value);
  else
    add_instances(self, place_function(definition));
}

static void hover_definition(Hovering *self, Place definition) {
  const Item *item = definition.item;
  MentionKind kind = definition.mention->kind;
  if (kind == MENTION_FUNCTION) {
    hover_function(self, definition);
    return;
  }
  self->hover.documentation = describe_comment_above(definition, self->arena);
  const Alias *alias =
      kind == MENTION_ALIAS ? mlir_item_alias(item, definition.mention->range.start) : NULL;
  if (kind == MENTION_FIELD && self->place.mention->value) {
    add_value(self, place_text(self->place), self->place.mention->value);
  } else if (alias && alias->value) {
    text_printf(&self->code, "%.*s = ", STR_ARG(place_text(definition)));
    if (alias->size > LONGEST_ALIAS)
      text_add(&self->code, "...");
    else
      attr_print(&self->code, alias->value);
  } else if (kind != MENTION_ALIAS) {
    text_add(&self->code, describe_struct(item, self->arena));
  }
}

static void add_definition(Hovering *self, Defined defined) {
  Text about = {0};
  const char *parts[] = {defined.summary,
                         defined.op ? describe_fields(defined.op, self->arena) : NULL,
                         defined.description};
  for (size_t i = 0; i < COUNT_OF(parts); i++)
    if (parts[i] && *parts[i])
      text_printf(&about, "%s%s", about.count ? "\n\n" : "", parts[i]);
  if (!defined.syntax)
    text_printf(&about, "%s%s", about.count ? "\n\n" : "",
                defined.op && !defined.op->read ? "It has only the generic form."
                                                : "Its syntax is defined in C++.");
  self->hover.documentation = text_finish(&about, self->arena);
}

static void hover_operation(Hovering *self, const Op *op) {
  Defined defined = ide_defined_at(self->place.unit, self->arena, place_range(self->place).start);
  if (defined.name) {
    text_add(&self->code, defined.syntax ? defined.syntax : defined.name);
    if (op->result_count == 1)
      add_value(self, str_from("result"), op_result(op));
    add_definition(self, defined);
    return;
  }
  text_add(&self->code, op->info->name);
  if (op->result_count == 1)
    add_value(self, str_from("result"), op_result(op));
  self->hover.example = op->info->example;
  self->hover.documentation =
      op->info->summary
          ? arena_printf(self->arena, "%s%s", op->info->summary,
                         op->info->example ? " For example:" : "")
          : "An operation that is not known here. It is not checked, and cannot be compiled.";
}

// `%r:2 = ...` names two results.
static bool starts_group(Place place) {
  const Mention *name = place.mention;
  return name->kind == MENTION_VALUE && name->defines && name->value && name->value->op &&
         str_at(item_text(place.unit->document, place.item), name->range.end) == ':';
}

static void hover_group(Hovering *self) {
  const Mention *name = self->place.mention;
  const Op *op = name->value->op;
  const char *count =
      item_text(self->place.unit->document, self->place.item).data + name->range.end;
  size_t shown = MIN(strtoul(count + 1, NULL, 10), MOST_INSTANCES);
  for (size_t i = 0; i < shown && name->value->index + i < op->result_count; i++) {
    add_line(&self->code);
    text_printf(&self->code, "%.*s#%zu: %s", STR_ARG(place_text(self->place)), i,
                name_of(name->value[i].type));
  }
}

static void hover_mention(Hovering *self) {
  Place place = self->place;
  const Mention *mention = place.mention;
  if (mention->kind == MENTION_OPERATION && mention->op) {
    hover_operation(self, mention->op);
  } else if (mention->kind == MENTION_BUILTIN) {
    Signature builtin =
        describe_builtin(toy_find_builtin(place.unit->document, place_text(place)), self->arena);
    text_add(&self->code, builtin.label);
    self->hover.documentation = builtin.documentation;
    if (mention->value)
      add_value(self, str_from("result"), mention->value);
  } else if (mention->kind == MENTION_BLOCK) {
    text_add_str(&self->code, place_text(place));
  } else if (mention_is_nameable(mention) && !mention_is_local(mention)) {
    Place definition = place_definition(place);
    if (definition.mention)
      hover_definition(self, definition);
  } else if (starts_group(place)) {
    hover_group(self);
  } else if (mention->value) {
    add_value(self, mention_is_local(mention) ? place_text(place) : (Str){0}, mention->value);
    if (mention->struct_name)
      text_printf(&self->facts, "struct %s", mention->struct_name);
  }
}

Hover ide_hover(const Unit *unit, Arena *arena, size_t offset) {
  Hovering self = {.place = place_at(unit, offset), .arena = arena};
  if (!self.place.mention) {
    Defined defined = ide_defined_at(unit, arena, offset);
    if (!defined.name)
      return (Hover){0};
    self.hover = (Hover){defined.range, .code = defined.syntax ? defined.syntax : defined.name};
    add_definition(&self, defined);
    return self.hover;
  }
  hover_mention(&self);
  self.hover.range = place_range(self.place);
  self.hover.code = self.code.count ? text_finish(&self.code, arena) : NULL;
  self.hover.facts = self.facts.count ? text_finish(&self.facts, arena) : NULL;
  text_free(&self.code);
  text_free(&self.facts);
  return self.hover;
}
