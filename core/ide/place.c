#include "ide/place.h"

#include "front/toy/item.h"

Place place_at(const Unit *unit, size_t offset) {
  const Document *document = unit->document;
  if (!document->items.count)
    return (Place){unit, NULL, NULL};
  const Item *item = document->items.items[document_item_at(document, offset)];
  return (Place){
      unit, item,
      offset < item->range.start ? NULL : mentions_at(&item->mentions, offset - item->range.start)};
}

Place place_of_name(const Unit *unit, size_t offset) {
  Place self = place_at(unit, offset);
  if (self.mention && !mention_is_nameable(self.mention))
    self.mention = NULL;
  return self;
}

Str place_name(Place self) {
  Str text = place_text(self);
  if (char_is_one_of(str_at(text, 0), "%@^#!"))
    text = str_after(text, 1);
  return text.length >= 2 && text.data[0] == '"' ? str_slice(text, 1, text.length - 1) : text;
}

const Op *place_op(Place self) {
  const Mentions *mentions = &self.item->mentions;
  if (self.mention->op)
    return self.mention->op;
  for (size_t i = mentions_from(mentions, self.mention->range.start); i--;)
    if (mentions->items[i]->kind == MENTION_OPERATION && mentions->items[i]->op)
      return mentions->items[i]->op;
  return NULL;
}

// A `module { }` that is not the whole file is read as one item, with symbols of its own.
static const Op *inner_module(Place self) {
  const Op *op = place_op(self), *module = op ? op_enclosing(op, OP_MODULE) : NULL;
  return module == self.item->holder ? NULL : module;
}

bool place_shares_namespace(Place self, Place other) {
  const Mention *a = self.mention, *b = other.mention;
  if (mention_is_local(a) && mention_is_local(b))
    return self.item == other.item && (a->kind == MENTION_BLOCK) == (b->kind == MENTION_BLOCK);
  if (a->kind != b->kind)
    return false;
  if (a->kind == MENTION_FIELD)
    return a->struct_name && b->struct_name && strcmp(a->struct_name, b->struct_name) == 0;
  if (a->kind == MENTION_ALIAS)
    return self.item->section == other.item->section &&
           place_text(self).data[0] == place_text(other).data[0];
  return unit_is_toy(self.unit) ||
         (self.item->scope == other.item->scope && inner_module(self) == inner_module(other));
}

static bool is_same(Place self, Place other) {
  if (mention_is_local(self.mention))
    return self.mention == other.mention ||
           (self.mention->definition && self.mention->definition == other.mention->definition);
  return self.mention->kind == other.mention->kind &&
         str_equal(place_name(self), place_name(other)) && place_shares_namespace(self, other);
}

static ItemSpan items_that_see(Place self) {
  const Document *document = self.unit->document;
  return unit_items_in(self.unit, mention_is_local(self.mention)
                                      ? range_at(self.item->range.start)
                                      : range_new(0, document->source.text.count));
}

Places place_mentions(Place self, Arena *arena) {
  Places found = {0};
  ItemSpan items = items_that_see(self);
  VEC_EACH (item, &items)
    VEC_EACH (mention, &(*item)->mentions)
      if (is_same(self, (Place){self.unit, *item, *mention}))
        arena_push(arena, &found, (Place){self.unit, *item, *mention});
  return found;
}

// Toy's items are indexed by name, which spares a search.
static ItemSpan toy_definer(Place self) {
  const Document *document = self.unit->document;
  const Mention *mention = self.mention;
  const Item *item = map_get(mention->kind == MENTION_FUNCTION ? &toy_file(document)->functions
                                                               : &toy_file(document)->structs,
                             mention->kind == MENTION_FIELD && mention->struct_name
                                 ? str_from(mention->struct_name)
                                 : place_text(self));
  return item ? unit_items_in(self.unit, range_at(item->range.start)) : (ItemSpan){0};
}

Place place_definition(Place self) {
  if (mention_is_local(self.mention))
    return (Place){self.unit, self.item, self.mention->definition};
  if (self.mention->defines)
    return self;
  ItemSpan items = unit_is_toy(self.unit) ? toy_definer(self) : items_that_see(self);
  VEC_EACH (item, &items)
    VEC_EACH (mention, &(*item)->mentions)
      if ((*mention)->defines && is_same(self, (Place){self.unit, *item, *mention}))
        return (Place){self.unit, *item, *mention};
  return (Place){self.unit, self.item, NULL};
}

const Op *place_function(Place definition) {
  if (!definition.mention || definition.mention->kind != MENTION_FUNCTION)
    return NULL;
  const Op *op = unit_is_toy(definition.unit) ? op_body(definition.item->holder)->first
                                              : definition.mention->op;
  return op_has_trait(op, OP_FUNCTION) ? op : NULL;
}

size_t mentions_from(const Mentions *mentions, size_t offset) {
  size_t low = 0, high = mentions->count;
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (mentions->items[middle]->range.start < offset)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

ItemSpan unit_items_in(const Unit *unit, Range range) {
  const Document *document = unit->document;
  if (!document->items.count)
    return (ItemSpan){0};
  size_t first = document_item_at(document, range.start);
  return (ItemSpan){document->items.items + first,
                    document_item_at(document, MAX(range.start, range.end)) + 1 - first};
}
