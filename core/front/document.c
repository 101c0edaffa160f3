#include "dialects/builtin.h"
#include "front/language.h"
#include "front/toy/syntax.h"
#include "support/unicode.h"

enum { LARGE_ITEM_BYTES = 4096, SPARE_CONTEXT_BYTES = 256 << 10 };

static const FrontEnd *front_end(const Document *self) {
  return self->language == LANGUAGE_TOY ? &TOY_FRONT_END : &MLIR_FRONT_END;
}

static void item_clear(Item *item) {
  arena_free(&item->arena);
  diagnostics_free(&item->diagnostics);
  item->serial = 0;
  item->mentions = (Mentions){0};
  item->symbol_uses = (OpList){0};
  item->holder = NULL;
  item->alias = (Alias){0};
  item->signature = NULL;
}

static void item_delete(Item *item) {
  item_clear(item);
  toy_syntax_delete(item->syntax);
  toy_syntax_delete(item->old_syntax);
  if (item->tree)
    ts_tree_delete(item->tree);
  free(item);
}

Builder item_start_build(Document *document, Item *item, uint64_t inputs) {
  item_clear(item);
  item->serial = ++document->last_serial;
  item->inputs = inputs;
  item->holder = op_new(&item->arena, &BUILTIN_MODULE, (OpParts){0});
  Block *body = region_add_block(&item->arena, item->holder->regions[0], NULL, (Types){0});
  return (Builder){.context = document->context, .arena = &item->arena, .block = body};
}

const TSTree *item_parse(Document *document, Item *item, bool is_hurried) {
  TSTree *tree = parser_parse(&document->parser, item_text(document, item), item->tree, is_hurried);
  if (!tree) // the last correct tree stays, for when the text is correct again
    return NULL;
  if (item->tree)
    ts_tree_delete(item->tree);
  return item->tree = tree;
}

void item_release_tree(Item *item) {
  if (item->tree && !item->was_edited && range_length(item->range) < LARGE_ITEM_BYTES) {
    ts_tree_delete(item->tree);
    item->tree = NULL;
  }
}

static bool is_readable(Str text) {
  return text.length <= LIMIT_SOURCE_BYTES && !unicode_looks_like_utf16(text);
}

static void drop_items(Document *self) {
  VEC_EACH (item, &self->items)
    item_delete(*item);
  self->items.count = 0;
}

size_t document_item_at(const Document *self, size_t offset) {
  size_t low = 0, high = self->items.count;
  while (high - low > 1) {
    size_t middle = (low + high) / 2;
    *(self->items.items[middle]->range.start <= offset ? &low : &high) = middle;
  }
  return low;
}

// An edit, as the items from before it see it.
typedef struct {
  Range replaced;
  size_t new_length;
} Damage;

static size_t moved(const Damage *damage, size_t offset) {
  return offset - range_length(damage->replaced) + damage->new_length;
}

// The range is within the item, which still has its old length.
static void item_edit(Item *item, Range replaced, size_t new_length) {
  item_clear(item);
  item->was_edited = true;
  if (item->tree)
    parser_edit_tree(item->tree, replaced, new_length);
  if (item->syntax && !item->syntax->diagnostics.list.count &&
      range_length(item->range) >= LARGE_ITEM_BYTES) {
    toy_syntax_delete(item->old_syntax);
    item->old_syntax = item->syntax;
    item->same_at_start = item->same_at_end = SIZE_MAX;
  } else {
    toy_syntax_delete(item->syntax);
  }
  item->syntax = NULL;
  item->same_at_start = MIN(item->same_at_start, replaced.start);
  item->same_at_end = MIN(item->same_at_end, range_length(item->range) - replaced.end);
}

// Takes over an old item's results if its text is the same, or its tree if it holds the whole edit.
static Item *carry_over(Item **old, const Item *wanted, const Damage *damage) {
  Range was = (*old)->range, now = wanted->range;
  bool is_before =
      was.end <= damage->replaced.start && was.start == now.start && was.end == now.end;
  bool is_after = was.start >= damage->replaced.end && moved(damage, was.start) == now.start &&
                  moved(damage, was.end) == now.end;
  bool holds_edit = was.start <= damage->replaced.start && was.end >= damage->replaced.end &&
                    was.start == now.start && moved(damage, was.end) == now.end;
  if ((*old)->kind != wanted->kind || (!is_before && !is_after && !holds_edit))
    return NULL;
  Item *item = *old;
  *old = NULL;
  if (!is_before && !is_after)
    item_edit(item, range_new(damage->replaced.start - was.start, damage->replaced.end - was.start),
              damage->new_length);
  item->range = now;
  item->is_in_module = wanted->is_in_module;
  return item;
}

static size_t new_end_of(const Item *item, const Damage *damage) {
  return item->range.end >= damage->replaced.end ? moved(damage, item->range.end)
                                                 : MIN(item->range.end, damage->replaced.start);
}

// Splits again from a little before the edit, until the boundaries are the old ones again.
static void split_around(Document *self, const Damage *damage) {
  Str text = source_str(&self->source);
  Item **old = self->items.items;
  size_t count = self->items.count,
         first = count ? document_item_at(self, damage->replaced.start) : 0;
  first -= MIN(first, 2);
  size_t next = first, at = first ? old[first]->range.start : unicode_bom_length(text);
  bool is_in_module = first && old[first]->is_in_module, is_aligned = false;

  Vec(Item *) added = {0};
  while (at < text.length && !is_aligned) {
    ItemExtent extent = front_end(self)->split(text, at, is_in_module);
    Item wanted = {.kind = extent.kind,
                   .range = range_new(at, extent.end),
                   .is_in_module = is_in_module},
         *item = NULL;
    bool is_past_edit = false;
    for (; !item && next < count && new_end_of(old[next], damage) <= extent.end; next++) {
      is_past_edit = old[next]->range.start > damage->replaced.end;
      item = carry_over(&old[next], &wanted, damage);
    }
    is_aligned =
        item && is_past_edit && next < count && old[next]->is_in_module == extent.ends_in_module;
    if (!item)
      *(item = NEW(Item)) = wanted;
    vec_push(&added, item);
    at = extent.end;
    is_in_module = extent.ends_in_module;
  }
  next = is_aligned ? next : count;
  for (size_t i = first; i < next; i++)
    if (old[i])
      item_delete(old[i]);
  for (size_t i = next; i < count; i++)
    old[i]->range = range_new(moved(damage, old[i]->range.start), moved(damage, old[i]->range.end));
  vec_splice(&self->items, first, next - first, added.items, added.count);
  vec_free(&added);
}

void document_edit(Document *self, Range range, Str replacement) {
  // Editors often send more than what changed, up to the whole text.
  Str old = source_str(&self->source);
  for (; range_length(range) && replacement.length && old.data[range.start] == replacement.data[0];
       range.start++)
    replacement = str_after(replacement, 1);
  for (; range_length(range) && replacement.length &&
         old.data[range.end - 1] == replacement.data[replacement.length - 1];
       range.end--)
    replacement.length--;

  source_replace(&self->source, range, replacement);
  self->is_stale = true;
  if (is_readable(source_str(&self->source)))
    split_around(self, &(Damage){range, replacement.length});
  else
    drop_items(self);
}

Document *document_new(Language language, Str text) {
  Document *self = NEW(Document);
  self->language = language;
  self->context = dialects_new_context();
  self->parser = front_end(self)->new_parser();
  source_init(&self->source, str_from(""));
  document_edit(self, range_at(0), text);
  return self;
}

void document_delete(Document *self) {
  drop_items(self);
  vec_free(&self->items);
  diagnostics_free(&self->diagnostics);
  map_free(&self->functions);
  map_free(&self->structs);
  parser_free(&self->parser);
  source_free(&self->source);
  context_delete(self->context);
  free(self);
}

// Types are never freed one by one, so after many edits the context starts afresh.
static void renew_context(Document *self) {
  if (!self->fresh_context_size ||
      self->context->arena.size < 2 * self->fresh_context_size + SPARE_CONTEXT_BYTES)
    return;
  VEC_EACH (item, &self->items)
    item_clear(*item);
  context_delete(self->context);
  self->context = dialects_new_context();
  self->fresh_context_size = 0;
}

void document_update(Document *self) {
  if (!self->is_stale)
    return;
  self->is_stale = false;
  renew_context(self);
  diagnostics_free(&self->diagnostics);
  Str text = source_str(&self->source);
  if (text.length > LIMIT_SOURCE_BYTES)
    diagnostics_add(&self->diagnostics, CODE_LIMIT, range_at(0),
                    "the file is larger than the limit of 16 MiB");
  else if (!is_readable(text))
    diagnostics_add(&self->diagnostics, CODE_ENCODING, range_at(0),
                    "the file is encoded as UTF-16; save it as UTF-8");
  front_end(self)->link(self);
  if (!self->fresh_context_size)
    self->fresh_context_size = self->context->arena.size + 1;
}
