// The ops, types and attributes that TableGen files define, where the text names them.
#include "front/toy/build.h"
#include "front/toy/tokens.h"
#include "ide/place.h"
#include "ir/text/format.h"
#include "tablegen/library.h"

static const char *syntax_of(const Registry *registry, Arena *arena, const void *definition) {
  Text text = {0};
  format_describe(&text, (Registry *)registry, definition_syntax(definition), false);
  return text_finish(&text, arena);
}

static Defined of_op(const OpInfo *op) {
  return op && op->home.path
             ? (Defined){.name = op->name, op->summary, op->description, op->example, op->home, op}
             : (Defined){0};
}

static Defined of_type_or_attr(const Registry *registry, Arena *arena, Str name) {
  const TypeInfo *type = map_get(&registry->types, name);
  const AttrInfo *attr = map_get(&registry->attrs, name);
  if (type && type->home.path)
    return (Defined){.name = type->name,
                     type->summary,
                     type->description,
                     type->format ? syntax_of(registry, arena, type->data) : NULL,
                     type->home};
  if (attr && attr->home.path)
    return (Defined){.name = attr->name,
                     attr->summary,
                     attr->description,
                     attr->format ? syntax_of(registry, arena, attr->data) : NULL,
                     attr->home};
  return (Defined){0};
}

Defined ide_defined_at(const Unit *unit, Arena *arena, size_t offset) {
  const Registry *registry = unit->document->context->registry;
  Place place = place_at(unit, offset);
  Defined found = {0};
  if (place.mention && place.mention->op && !mention_is_nameable(place.mention)) {
    found = of_op(map_get(&registry->ops, str_from(place.mention->op->info->name)));
    found.range = place_range(place);
  } else if (!place.mention && !unit_is_toy(unit)) {
    Str text = source_str(unit_source(unit));
    size_t start = offset + char_is_one_of(str_at(text, offset), "!#");
    while (start && (char_is_word(text.data[start - 1]) || text.data[start - 1] == '.'))
      start--;
    Range range = lex_mlir_token(text, start ? start - 1 : 0).range;
    found = of_type_or_attr(registry, arena, str_range(text, range));
    found.range = range;
  }
  return found;
}

static void keep_nearer(Defined *best, Defined other, Home at) {
  if (other.name && !strcmp(other.home.path, at.path) && other.home.line <= at.line &&
      (!best->name || other.home.line > best->home.line))
    *best = other;
}

Defined ide_defined_on_line(const Registry *registry, Arena *arena, Home at) {
  Defined best = {0};
  VEC_EACH (each, &registry->dialects) {
    const Dialect *dialect = *each;
    for (const OpInfo *const *op = dialect->ops; *op; op++)
      keep_nearer(&best, of_op(*op), at);
    for (const TypeInfo *const *type = dialect->types; type && *type; type++)
      keep_nearer(&best, of_type_or_attr(registry, arena, str_from((*type)->name)), at);
    for (const AttrInfo *const *attr = dialect->attrs; attr && *attr; attr++)
      keep_nearer(&best, of_type_or_attr(registry, arena, str_from((*attr)->name)), at);
  }
  VEC_EACH (rule, &registry->patterns) // what follows a rule's line is not the op above it
    if (!strcmp((*rule)->home.path, at.path) && (*rule)->home.line <= at.line &&
        (*rule)->home.line > best.home.line)
      return (Defined){0};
  return best;
}

static Ranges uses_in_toy(Str text, Arena *arena, const char *function) {
  Ranges found = {0};
  for (ToyToken before = {0}, token;
       (token = toy_next_token(text, before.range.end)).kind != TOY_END; before = token) {
    if (!str_is(str_range(text, token.range), function) ||
        toy_next_token(text, token.range.end).kind != '(')
      continue;
    if (str_is(str_range(text, before.range), "def")) // the program's own comes first
      return (Ranges){0};
    arena_push(arena, &found, token.range);
  }
  return found;
}

Ranges ide_uses_in_text(Str text, Language language, Arena *arena, const char *name) {
  Ranges found = {0};
  if (language == LANGUAGE_TOY)
    return str_starts_with(str_from(name), "toy.") ? uses_in_toy(text, arena, name + strlen("toy."))
                                                   : found;
  if (str_find(text, name) == text.length)
    return found;
  for (Token token = {0}; (token = lex_mlir_token(text, token.range.end)).kind != TOKEN_END;) {
    bool is_quoted = token.kind == TOKEN_STRING;
    Range range = range_new(token.range.start + is_quoted, token.range.end - is_quoted);
    if (str_is(str_range(text, range), name))
      arena_push(arena, &found, range);
  }
  return found;
}
