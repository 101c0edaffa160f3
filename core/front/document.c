#include "dialects/builtin.h"
#include "front/language.h"

#include "support/unicode.h"

enum { SPARE_CONTEXT_BYTES = 256 << 10 };

static void item_clear(Item *item) {
  arena_free(&item->arena);
  diagnostics_free(&item->diagnostics);
  item->serial = 0;
  item->mentions = (Mentions){0};
  item->holder = NULL;
}

static Item *item_new(const Document *document, Item description) {
  Item *item = memory_new(1, sizeof(Item) + front_end(document)->item_size);
  *item = description;
  item->own = item + 1;
  return item;
}

static void item_delete(const Document *document, Item *item) {
  item_clear(item);
  front_end(document)->free_item(item);
  free(item);
}

const TopOps *item_top_ops(Item *item) {
  if (item->top_ops_serial == item->serial)
    return &item->top_ops;
  size_t count = 0;
  EACH_OP (op, op_body(item->holder))
    count++;
  item->top_ops = (TopOps){.items = ARENA_ARRAY(&item->arena, TopOp, count)};
  item->top_ops_serial = item->serial;
  EACH_OP (op, op_body(item->holder))
    item->top_ops.items[item->top_ops.count++] =
        (TopOp){op, op->info->traits, arena_str(&item->arena, symbol_name(op))};
  return &item->top_ops;
}

Builder item_start_build(Document *document, Item *item, uint64_t inputs) {
  item_clear(item);
  item->serial = ++document->last_serial;
  item->inputs = inputs;
  Builder builder = {.context = document->context, .arena = &item->arena};
  item->holder = build_module(&builder);
  return builder_at_end(&builder, op_body(item->holder));
}

static bool is_readable(Str text) {
  return text.length <= LIMIT_SOURCE_BYTES && !unicode_looks_like_utf16(text);
}

static void drop_items(Document *self) {
  VEC_EACH (item, &self->items)
    item_delete(self, *item);
  self->items.count = 0;
}

size_t document_item_at(const Document *self, size_t offset) {
  size_t low = 0, high = self->items.count;
  while (high - low > 1) {
    size_t middle = (low + high) / 2;
    if (self->items.items[middle]->range.start <= offset)
      low = middle;
    else
      high = middle;
  }
  return low;
}

static void pass_edit_on(const Document *self, Item *item, Damage damage) {
  damage.replaced =
      range_new(damage.replaced.start - item->range.start, damage.replaced.end - item->range.start);
  item->serial = 0;
  front_end(self)->edit_item(item, damage);
}

static void move_items_from(Document *self, size_t first, Damage damage) {
  for (size_t i = first; i < self->items.count; i++) {
    Range *range = &self->items.items[i]->range;
    *range = range_new(damage_move(damage, range->start), damage_move(damage, range->end));
  }
}

// Takes over an old item: with its results if its text is the same, and else if it holds the whole
// edit, so that its front end can make use of what it had.
static Item *carry_over(const Document *self, Item **old, const Item *wanted,
                        const Damage *damage) {
  Range was = (*old)->range, now = wanted->range;
  bool is_before =
      was.end <= damage->replaced.start && was.start == now.start && was.end == now.end;
  bool is_after = was.start >= damage->replaced.end &&
                  damage_move(*damage, was.start) == now.start &&
                  damage_move(*damage, was.end) == now.end;
  bool holds_edit = was.start <= damage->replaced.start && was.end >= damage->replaced.end &&
                    was.start == now.start && damage_move(*damage, was.end) == now.end;
  if ((*old)->kind != wanted->kind || (!is_before && !is_after && !holds_edit))
    return NULL;
  Item *item = *old;
  *old = NULL;
  if (!is_before && !is_after)
    pass_edit_on(self, item, *damage);
  item->range = now;
  item->is_in_module = wanted->is_in_module;
  return item;
}

static size_t new_end_of(const Item *item, const Damage *damage) {
  return item->range.end >= damage->replaced.end ? damage_move(*damage, item->range.end)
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
    ItemExtent extent = front_end(self)->split(self, at, is_in_module);
    Item wanted = {.kind = extent.kind,
                   .range = range_new(at, extent.end),
                   .is_in_module = is_in_module},
         *item = NULL;
    bool is_past_edit = false;
    for (; !item && next < count && new_end_of(old[next], damage) <= extent.end; next++) {
      is_past_edit = old[next]->range.start > damage->replaced.end;
      item = carry_over(self, &old[next], &wanted, damage);
    }
    is_aligned =
        item && is_past_edit && next < count && old[next]->is_in_module == extent.ends_in_module;
    vec_push(&added, item ? item : item_new(self, wanted));
    at = extent.end;
    is_in_module = extent.ends_in_module;
  }
  next = is_aligned ? next : count;
  for (size_t i = first; i < next; i++)
    if (old[i])
      item_delete(self, old[i]);
  move_items_from(self, next, *damage);
  vec_splice(&self->items, first, next - first, added.items, added.count);
  vec_free(&added);
}

static bool stays_inside(Document *self, Item *item, Range range, Str replacement) {
  size_t start = item->range.start;
  return front_end(self)->keeps_bounds && start <= range.start && range.end <= item->range.end &&
         front_end(self)->keeps_bounds(
             self, item, range_new(range.start - start, range.end - start), replacement);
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

  bool was_readable = is_readable(old);
  size_t index = self->items.count ? document_item_at(self, range.start) : 0;
  bool keeps_bounds =
      self->items.count && stays_inside(self, self->items.items[index], range, replacement);
  source_replace(&self->source, range, replacement);
  self->is_stale = true;
  Str text = source_str(&self->source);
  if (!is_readable(text)) {
    drop_items(self);
    return;
  }
  Damage damage = was_readable ? (Damage){range, replacement.length} : (Damage){{0}, text.length};
  if (front_end(self)->edit)
    front_end(self)->edit(self);
  if (!keeps_bounds) {
    split_around(self, &damage);
    return;
  }
  Item *item = self->items.items[index];
  pass_edit_on(self, item, damage);
  item->range.end = (uint32_t)damage_move(damage, item->range.end);
  move_items_from(self, index + 1, damage);
}

Document *document_new(Registry *registry, Language language, Str text) {
  Document *self = NEW(Document);
  self->language = language;
  self->context = context_new(registry);
  self->registry_revision = registry->revision;
  self->own = memory_new(1, front_end(self)->file_size);
  front_end(self)->start(self);
  source_init(&self->source, str_from(""));
  document_edit(self, range_at(0), text);
  return self;
}

void document_delete(Document *self) {
  drop_items(self);
  vec_free(&self->items);
  diagnostics_free(&self->diagnostics);
  front_end(self)->finish(self);
  free(self->own);
  source_free(&self->source);
  context_delete(self->context);
  free(self);
}

void document_set_registry(Document *self, Registry *registry) {
  self->context->registry = registry;
  self->registry_revision = registry->revision - 1;
}

// Types are never freed one by one, so after many edits the context starts afresh.
static bool has_outgrown_context(const Document *self) {
  return self->fresh_context_size &&
         self->context->arena.size >= 2 * self->fresh_context_size + SPARE_CONTEXT_BYTES;
}

static void renew_context(Document *self) {
  Registry *registry = self->context->registry;
  VEC_EACH (item, &self->items)
    item_clear(*item);
  context_delete(self->context);
  self->context = context_new(registry);
  self->registry_revision = registry->revision;
  self->fresh_context_size = 0;
}

bool document_update(Document *self) {
  bool has_new_dialects = self->registry_revision != self->context->registry->revision;
  if (!self->is_stale && !has_new_dialects)
    return false;
  self->is_stale = false;
  if (has_new_dialects || has_outgrown_context(self))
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
  return true;
}
