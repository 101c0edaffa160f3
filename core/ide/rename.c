#include "front/toy/build.h"
#include "front/toy/tokens.h"
#include "ide/check_lines.h"
#include "ide/place.h"
#include "ir/text/lexer.h"

// After its sigil, an MLIR name is a word; a value or block may also be a number.
static bool is_mlir_name(Str name, bool is_local) {
  bool is_number = true, is_word = !char_is_digit(str_at(name, 0));
  for (size_t i = 0; i < name.length; i++) {
    char c = name.data[i];
    is_number &= char_is_digit(c);
    is_word &= char_is_word(c) || ((i || is_local) && char_is_one_of(c, is_local ? "$.-" : "$."));
  }
  return name.length && (is_word || (is_number && is_local));
}

static const char *check_spelling(Place definition, Arena *arena, Str name) {
  MentionKind kind = definition.mention->kind;
  bool is_valid = unit_is_toy(definition.unit)
                      ? toy_is_identifier(name)
                      : is_mlir_name(name, mention_is_local(definition.mention)) &&
                            (kind != MENTION_ALIAS || !memchr(name.data, '.', name.length));
  if (!is_valid)
    return arena_printf(arena, "'%.*s' is not a valid name", STR_ARG(name));
  if (unit_is_toy(definition.unit) && kind == MENTION_FUNCTION &&
      toy_find_builtin(definition.unit->document, name))
    return arena_printf(arena, "'%.*s' is the name of a built-in function", STR_ARG(name));
  return NULL;
}

// Regions that lie side by side may use the same names.
static bool are_apart(Place definition, Place other) {
  const Mention *rival = other.mention->definition;
  return !unit_is_toy(definition.unit) && mention_is_local(definition.mention) && rival &&
         !range_overlaps(definition.mention->extent, rival->extent);
}

// A use that nothing defines counts too: the renamed thing would capture it.
static const char *check_clash(Place definition, Arena *arena, Str name) {
  VEC_EACH (item, &definition.unit->document->items) {
    VEC_EACH (mention, &(*item)->mentions) {
      Place other = {definition.unit, *item, *mention};
      if (mention_is_nameable(*mention) && str_equal(place_name(other), name) &&
          place_shares_namespace(definition, other) && !are_apart(definition, other))
        return arena_printf(
            arena, "'%.*s' is already in use, on line %zu", STR_ARG(place_text(other)),
            source_line_of(unit_source(definition.unit), place_range(other).start) + 1);
    }
  }
  return NULL;
}

// The next token of an item that is spelled like the name; empty at the end.
static Range next_namesake(Place definition, Str text, size_t at) {
  Str name = place_name(definition);
  char sigil = definition.mention->kind == MENTION_FUNCTION ? '@' : place_text(definition).data[0];
  for (;;) {
    bool is_toy = unit_is_toy(definition.unit);
    Range range = is_toy ? toy_next_token(text, at).range : lex_mlir_token(text, at).range;
    if (!range_length(range))
      return range;
    Str token = str_range(text, range), bare = str_after(token, !is_toy);
    if (!is_toy && bare.length > 1 && bare.data[0] == '"')
      bare = str_slice(bare, 1, bare.length - 1);
    if (str_equal(bare, name) && (is_toy || token.data[0] == sigil))
      return range;
    at = range.end;
  }
}

// Whether the front end has said what the name at this offset stands for.
static bool is_understood(const Item *item, size_t offset) {
  const Mentions *mentions = &item->mentions;
  for (size_t i = mentions_from(mentions, offset);
       i < mentions->count && mentions->items[i]->range.start == offset; i++) {
    const Mention *mention = mentions->items[i];
    if (mention->kind != MENTION_EXPRESSION)
      return mention_is_local(mention) ? mention->definition != NULL
                                       : mention->kind != MENTION_FIELD || mention->struct_name;
  }
  return false;
}

// A stray bracket can cut a function short, so a local name may be used up to the next one.
static ItemSpan items_to_search(Place definition) {
  const Document *document = definition.unit->document;
  if (!mention_is_local(definition.mention))
    return (ItemSpan){document->items.items, document->items.count};
  ItemSpan span = unit_items_in(definition.unit, range_at(definition.item->range.start));
  while (span.items + span.count < document->items.items + document->items.count &&
         span.items[span.count]->kind == ITEM_OTHER)
    span.count++;
  return span;
}

// Renaming some uses and not others would change what the program means.
static const char *check_completeness(Place definition, Arena *arena) {
  ItemSpan items = items_to_search(definition);
  VEC_EACH (each, &items) {
    const Item *item = *each;
    bool has_errors = diagnostics_error_count(&item->diagnostics);
    if (item->section != definition.item->section || (unit_is_toy(definition.unit) && !has_errors))
      continue;
    Str text = item_text(definition.unit->document, item);
    for (Range use = {0}; range_length(use = next_namesake(definition, text, use.end));)
      if (!is_understood(item, use.start))
        return arena_printf(
            arena, "line %zu has a '%.*s' that cannot be followed: %s",
            source_line_of(unit_source(definition.unit), item->range.start + use.start) + 1,
            STR_ARG(str_range(text, use)),
            has_errors ? "mend the error there first" : "it stands in syntax that is not known");
  }
  return NULL;
}

Rename ide_rename(const Unit *unit, Arena *arena, size_t offset, const char *name) {
  Place place = place_of_name(unit, offset);
  if (!place.mention) {
    Rename variable = check_lines_rename(unit, arena, offset, name);
    return range_length(variable.range)
               ? variable
               : (Rename){.error = "there is no name here that this file defines"};
  }
  Rename self = {.range = place_range(place)};
  Place definition = place_definition(place);
  if (!definition.mention)
    self.error = arena_printf(arena, "'%.*s' has no definition", STR_ARG(place_text(place)));
  if (self.error || !name)
    return self;

  // The new name may come with or without its sigil.
  char sigil = place_text(place).data[0];
  Str bare = str_after(str_from(name), !unit_is_toy(unit) && name[0] == sigil);
  if (str_equal(bare, place_name(place)))
    return self;
  self.error = check_spelling(definition, arena, bare);
  self.error = self.error ? self.error : check_clash(definition, arena, bare);
  self.error = self.error ? self.error : check_completeness(definition, arena);
  Places places = self.error ? (Places){0} : place_mentions(place, arena);
  VEC_EACH (each, &places) {
    size_t start = (size_t)(place_name(*each).data - source_str(unit_source(unit)).data);
    Str before = str_slice(place_text(*each), 0, start - place_range(*each).start);
    const char *quote = str_ends_with(before, "\"") ? "\"" : "";
    arena_push(arena, &self.edits,
               (Edit){place_range(*each),
                      arena_printf(arena, "%.*s%.*s%s", STR_ARG(before), STR_ARG(bare), quote)});
  }
  return self;
}
