// A mention together with where it is, and the questions that features ask of names.
#pragma once

#include "ide/ide.h"

typedef struct {
  const Unit *unit;
  const Item *item;       // NULL in an empty document
  const Mention *mention; // NULL where the text mentions nothing
} Place;

Place place_at(const Unit *unit, size_t offset);
// The same, but only for a name that the text can define.
Place place_of_name(const Unit *unit, size_t offset);

static inline Range place_range(Place self) {
  return range_shift(self.mention->range, self.item->range.start);
}

static inline Str place_text(Place self) {
  return str_range(source_str(unit_source(self.unit)), place_range(self));
}

// Without MLIR's sigil and quotes.
Str place_name(Place self);
// In MLIR, the op in whose text it stands, or NULL.
const Op *place_op(Place self);
// Whether a mention could see what the other names, if their names were equal.
bool place_shares_namespace(Place self, Place other);

typedef Vec(Place) Places;

// All mentions of the same thing, in order.
Places place_mentions(Place self, Arena *arena);
// Its mention is NULL if the text has no definition.
Place place_definition(Place self);
// The function that a definition names, or NULL.
const Op *place_function(Place definition);

static inline bool unit_is_toy(const Unit *unit) {
  return unit->document->language == LANGUAGE_TOY;
}

static inline const char *unit_comment_mark(const Unit *unit) {
  return unit_is_toy(unit) ? "#" : "//";
}

// The items that overlap a range.
typedef struct {
  Item *const *items;
  size_t count;
} ItemSpan;

ItemSpan unit_items_in(const Unit *unit, Range range);
