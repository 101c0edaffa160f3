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

// Where MLIR's symbols see each other.
typedef struct {
  size_t scope;
  const Op *inner_module; // a module inside another is read as one item, and so shares its scope
} SymbolScope;

static SymbolScope scope_around(Place self) {
  const Op *op = place_op(self), *module = op ? op_enclosing(op, OP_MODULE) : NULL;
  return (SymbolScope){self.item->scope, module == self.item->holder ? NULL : module};
}

static bool scopes_equal(SymbolScope a, SymbolScope b) {
  return a.scope == b.scope && a.inner_module == b.inner_module;
}

// Where `@name::` leads. What an op without a record holds counts as standing beside it.
static SymbolScope scope_inside(Place name, SymbolScope outer) {
  const Document *document = name.unit->document;
  for (size_t i = 0; i < document->items.count; i++) {
    const Item *item = document->items.items[i];
    for (size_t j = 0; item->scope == outer.scope && j < item->mentions.count; j++) {
      Place each = {name.unit, item, item->mentions.items[j]};
      if (each.mention->kind != MENTION_FUNCTION || !op_has_trait(each.mention->op, OP_MODULE) ||
          !each.mention->defines || !str_equal(place_name(each), place_name(name)) ||
          !scopes_equal(scope_around(each), outer))
        continue;
      if (item->kind == ITEM_MODULE_OPEN && i + 1 < document->items.count)
        return (SymbolScope){document->items.items[i + 1]->scope, NULL};
      return (SymbolScope){item->scope, each.mention->op};
    }
  }
  return outer;
}

static bool follows_in_path(Place self, const Mention *before, const Mention *after) {
  Str text = item_text(self.unit->document, self.item);
  return before->kind == MENTION_FUNCTION && before->range.end <= after->range.start &&
         str_is(str_trim(str_slice(text, before->range.end, after->range.start)), "::");
}

static SymbolScope scope_of_symbol(Place self) {
  Mention *const *mentions = self.item->mentions.items;
  size_t last = mentions_from(&self.item->mentions, self.mention->range.start), first = last;
  while (first && last < self.item->mentions.count &&
         follows_in_path(self, mentions[first - 1], mentions[first]))
    first--;
  SymbolScope scope = scope_around(self);
  for (; first < last; first++)
    scope = scope_inside((Place){self.unit, self.item, mentions[first]}, scope);
  return scope;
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
  return unit_is_toy(self.unit) || scopes_equal(scope_of_symbol(self), scope_of_symbol(other));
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

ItemSpan unit_items_in(const Unit *unit, Range range) {
  const Document *document = unit->document;
  if (!document->items.count)
    return (ItemSpan){0};
  size_t first = document_item_at(document, range.start);
  return (ItemSpan){document->items.items + first,
                    document_item_at(document, MAX(range.start, range.end)) + 1 - first};
}
