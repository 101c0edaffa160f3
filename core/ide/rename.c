#include "front/toy/build.h"
#include "front/toy/tokens.h"
#include "ide/place.h"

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

Rename ide_rename(const Unit *unit, Arena *arena, size_t offset, const char *name) {
  Place place = place_of_name(unit, offset);
  if (!place.mention)
    return (Rename){.error = "there is no name here that this file defines"};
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
