#include "ir/text/value_scope.h"

#include "ir/mutation.h"
#include "support/spelling.h"

// The `id` of a stand-in for a value, once that value has been defined.
enum { SUPERSEDED = 1 };

struct Binding {
  Str name;
  Value *value;
  Block *block;
  Mention *definition;    // NULL while it is only used
  Vec(Mention *) waiting; // its uses until then
  bool is_excused;
  bool is_lost;    // first used in a broken op, which may have been meant to define it
  bool is_misused; // one use with the wrong type has been reported
};

static Str name_at(const Reader *reader, Range range) {
  Str name = str_range(reader->text, range);
  return str_ends_with(name, "#0") ? str_slice(name, 0, name.length - 2) : name;
}

static Arena *arena_of(const Reader *reader) {
  return &reader->scope->root->arena;
}

void value_scope_enter(Reader *reader, ValueScope *scope, size_t start, bool is_isolated) {
  *scope = (ValueScope){.outer = reader->scope, .text.start = (uint32_t)start};
  scope->root = is_isolated || !scope->outer ? scope : scope->outer->root;
  reader->scope = scope;
}

static void report_undefined(Reader *reader, const Binding *binding, const char *what) {
  if (binding->definition)
    return;
  VEC_EACH (use, &binding->waiting)
    reader_note_trouble(reader, (*use)->range.start);
  if (binding->is_excused || !binding->waiting.count || (binding->value && reader->may_lack_names))
    return;
  Range range = binding->waiting.items[0]->range;
  Diagnostic *error = reader_report(reader, CODE_UNKNOWN_NAME, range, "use of undefined %s '%.*s'",
                                    what, STR_ARG(binding->name));
  if (!error)
    return;
  NearName near = near_name_start(str_after(binding->name, 1));
  MentionKind kind = binding->waiting.items[0]->kind;
  VEC_EACH (mention, reader->mentions)
    if ((*mention)->kind == kind && (*mention)->defines &&
        range_touches(reader->scope->text, (*mention)->range.start))
      near_name_consider(&near, str_after(str_range(reader->text, (*mention)->range), 1));
  if (near.best.length && !char_is_digit(near.best.data[0]))
    diagnostics_suggest(reader->diagnostics, error, range,
                        (Str){near.best.data - 1, near.best.length + 1});
}

void value_scope_leave(Reader *reader) {
  ValueScope *scope = reader->scope;
  bool failed = reader->failed;
  reader->failed = false;
  if (!scope->text.end)
    scope->text.end = (uint32_t)reader_previous_end(reader);
  VEC_EACH (label, &scope->labels)
    report_undefined(reader, *label, "block");
  VEC_EACH (binding, &scope->early)
    report_undefined(reader, *binding, "value");
  reader->failed = failed;
  VEC_EACH (binding, &scope->defined) {
    (*binding)->definition->extent.end = scope->text.end;
    if (scope != scope->root)
      map_put(&scope->root->values, (*binding)->name, NULL);
  }
  map_free(&scope->values);
  map_free(&scope->blocks);
  arena_free(&scope->arena);
  reader->scope = scope->outer;
}

static Binding *new_binding(Reader *reader, Map *names, Str name) {
  Binding *binding = ARENA_NEW(arena_of(reader), Binding);
  binding->name = name;
  map_put(names, name, binding);
  return binding;
}

static void link_use(Reader *reader, Binding *binding, MentionKind kind, Range range) {
  // Of `%pair#1`, only `%pair` is the name.
  range.end = range.start + (uint32_t)str_find(str_range(reader->text, range), "#");
  Mention *use = mentions_add(reader->mentions, reader->builder.arena, kind, range);
  use->definition = binding->definition;
  use->value = binding->value;
  if (!binding->definition)
    arena_push(arena_of(reader), &binding->waiting, use);
}

static Mention *add_definition(Reader *reader, MentionKind kind, Range name) {
  Mention *mention = mentions_add(reader->mentions, reader->builder.arena, kind, name);
  mention->defines = true;
  mention->definition = mention;
  return mention;
}

static bool claim(Reader *reader, Binding *binding, Mention *definition) {
  if (binding->definition) {
    Diagnostic *error = reader_report(reader, CODE_REDEFINITION, definition->range,
                                      "redefinition of '%.*s'", STR_ARG(binding->name));
    diagnostics_note(reader->diagnostics, error, binding->definition->range, "first defined here");
    return false;
  }
  binding->definition = definition;
  VEC_EACH (use, &binding->waiting) {
    (*use)->definition = definition;
    (*use)->value = binding->value;
  }
  return true;
}

static void adopt_early_uses(Reader *reader, const Binding *binding, Value *value,
                             Mention *definition) {
  const Type *used = binding->value->type;
  binding->value->id = SUPERSEDED;
  definition->is_typed_by_use |= value->type->kind == TYPE_UNKNOWN && used != value->type;
  if (value->type->kind == TYPE_UNKNOWN)
    value->type = used;
  if (used->kind == TYPE_UNKNOWN || used == value->type) {
    value_replace_uses(binding->value, value);
    return;
  }
  Diagnostic *error = reader_report(reader, CODE_TYPE, binding->waiting.items[0]->range,
                                    "'%.*s' is used as %s, but it has type %s",
                                    STR_ARG(binding->name), used->name, value->type->name);
  diagnostics_note(reader->diagnostics, error, definition->range, "it is defined here");
}

static Str name_in_group(const Reader *reader, Range group, size_t index) {
  Str name = name_at(reader, group);
  return index ? str_from(arena_printf(arena_of(reader), "%.*s#%zu", STR_ARG(name), index)) : name;
}

void value_scope_define(Reader *reader, Range range, Value *values, size_t count) {
  Map *names = &reader->scope->root->values;
  Mention *definition = add_definition(reader, MENTION_VALUE, range);
  definition->value = values;
  for (size_t i = 0; i < count; i++) {
    Str name = name_in_group(reader, range, i);
    Binding *binding = map_get(names, name);
    binding = binding && binding->is_lost ? NULL : binding;
    if (binding && !binding->definition && binding->waiting.count)
      adopt_early_uses(reader, binding, &values[i], definition);
    binding = binding ? binding : new_binding(reader, names, name);
    if (!binding->definition)
      binding->value = &values[i];
    if (!claim(reader, binding, definition))
      return;
    arena_push(arena_of(reader), &reader->scope->defined, binding);
  }
}

bool value_scope_import(Reader *reader, Mention *definition, size_t count) {
  Map *names = &reader->scope->root->values;
  for (size_t i = 0; i < count; i++) {
    Str name = name_in_group(reader, definition->range, i);
    if (map_get(names, name))
      return false;
    Binding *binding = new_binding(reader, names, name);
    binding->value = &definition->value[i];
    binding->definition = definition;
  }
  return true;
}

void value_scope_import_label(Reader *reader, Mention *definition, Block *block) {
  Binding *binding =
      new_binding(reader, &reader->scope->blocks, str_range(reader->text, definition->range));
  binding->block = block;
  binding->definition = definition;
}

Mention *value_scope_definition(const Reader *reader, Str name) {
  const Binding *binding = map_get(&reader->scope->root->values, name);
  return binding ? binding->definition : NULL;
}

bool value_scope_knows(const Reader *reader, Range name) {
  const Binding *binding = map_get(&reader->scope->root->values, name_at(reader, name));
  return binding && (binding->definition || (binding->is_excused && !binding->is_lost));
}

static Binding *find_value(Reader *reader, Range range) {
  ValueScope *root = reader->scope->root;
  Binding *binding = map_get(&root->values, name_at(reader, range));
  if (binding)
    return binding;
  binding = new_binding(reader, &root->values, name_at(reader, range));
  binding->value = ARENA_NEW(reader->builder.arena, Value);
  binding->value->type = type_unknown(reader->builder.context);
  binding->is_excused = binding->is_lost = reader->broken_ops > 0;
  arena_push(&root->arena, &root->early, binding);
  return binding;
}

void value_scope_excuse(Reader *reader, Range name) {
  find_value(reader, name)->is_excused = true;
}

Value *value_scope_use(Reader *reader, Range name) {
  Binding *binding = find_value(reader, name);
  link_use(reader, binding, MENTION_VALUE, name);
  return binding->value;
}

void value_scope_give_type(Reader *reader, Operand operand, const Type *type) {
  Mention *definition = value_scope_definition(reader, name_at(reader, operand.range));
  if (definition)
    definition->is_typed_by_use = true;
  operand.value->type = type;
}

void value_scope_take_back(Reader *reader, Range name) {
  Binding *binding = find_value(reader, name);
  while (!binding->definition && binding->waiting.count &&
         (*vec_last(&binding->waiting))->range.start >= name.start)
    binding->waiting.count--;
}

void value_scope_check_operand(Reader *reader, Operand operand) {
  if (!value_block(operand.value) && operand.value->id == SUPERSEDED)
    reader_fail(reader, CODE_UNKNOWN_NAME, operand.range,
                "'%.*s' is defined only inside this operation",
                STR_ARG(str_range(reader->text, operand.range)));
}

void value_scope_report_type(Reader *reader, Range name, const Type *used, const Type *type) {
  Binding *binding = find_value(reader, name);
  if (binding->is_misused)
    return;
  binding->is_misused = true;
  Diagnostic *error =
      reader_report(reader, CODE_TYPE, name, "'%.*s' is used as %s, but it has type %s",
                    STR_ARG(str_range(reader->text, name)), used->name, type->name);
  if (binding->definition)
    diagnostics_note(reader->diagnostics, error, binding->definition->range, "it is defined here");
}

Block *value_scope_label(Reader *reader, Range range, bool defines) {
  ValueScope *scope = reader->scope;
  Binding *binding = map_get(&scope->blocks, str_range(reader->text, range));
  if (!binding) {
    binding = new_binding(reader, &scope->blocks, str_range(reader->text, range));
    binding->block = ARENA_NEW(reader->builder.arena, Block);
    arena_push(arena_of(reader), &scope->labels, binding);
  }
  if (!defines)
    link_use(reader, binding, MENTION_BLOCK, range);
  else if (!claim(reader, binding, add_definition(reader, MENTION_BLOCK, range)))
    return ARENA_NEW(reader->builder.arena, Block);
  return binding->block;
}
