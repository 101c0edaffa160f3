#include "front/mlir/shared_names.h"

#include "ir/mutation.h"
#include "ir/text/value_scope.h"
#include "ir/verifier.h"
#include "support/number.h"

// A name is open if all ops that mention it have to be read together.
typedef struct {
  bool is_open;
  bool is_defined_later;
} Name;

static Str text_of(const SharedNames *self, const Mention *mention) {
  Str text = str_range(self->reader->text, mention->range);
  return mention->defines ? str_slice(text, 0, str_find(text, "#")) : text;
}

static unsigned sieve_bit(Str name) {
  const unsigned char *end = (const unsigned char *)name.data + name.length;
  return (end[-1] * 25U + end[-2] * 7U + (unsigned)name.length) % 256;
}

static Name *find(const SharedNames *self, Str text) {
  unsigned bit = sieve_bit(text);
  return self->sieve[bit / 64] >> bit % 64 & 1 ? map_get(&self->names, text) : NULL;
}

static Name *add(SharedNames *self, Str text) {
  Name *name = find(self, text);
  if (name)
    return name;
  name = ARENA_NEW(&self->arena, Name);
  self->sieve[sieve_bit(text) / 64] |= (uint64_t)1 << sieve_bit(text) % 64;
  map_put(&self->names, text, name);
  return name;
}

static void open_name(SharedNames *self, const Mention *mention) {
  add(self, text_of(self, mention))->is_open = self->has_open_name = true;
}

static bool is_chosen(const SharedNames *self, const Mention *mention) {
  const Selection *selection = self->selection;
  return mention->range.start >= selection->runs.items[0].text.start &&
         mention->range.start < vec_last(&selection->runs)->text.end &&
         selection_run_at(selection, mention->range.start);
}

static bool is_early(const Mention *use) {
  return !use->definition || use->definition->range.start > use->range.start;
}

// `%name:3`
static size_t group_size(const SharedNames *self, const Mention *definition) {
  Str text = self->reader->text;
  Token colon = lex_mlir_token(text, definition->range.end);
  uint64_t size = 1;
  const Value *first = definition->value;
  if (colon.kind == ':' && first->op)
    number_parse_unsigned(str_range(text, lex_mlir_token(text, colon.range.end).range), &size);
  return first->op ? MIN(MAX((size_t)size, 1), first->op->result_count - first->index) : 1;
}

static void import_label(SharedNames *self, Mention *definition) {
  EACH_BLOCK (block, self->selection->region)
    if (block->header.start == definition->range.start && range_length(block->header))
      value_scope_import_label(self->reader, definition, block);
}

static bool is_within(const Region *region, const Region *outer) {
  while (region && region != outer)
    region = region->op->block ? region->op->block->region : NULL;
  return region != NULL;
}

static void meet_definition(SharedNames *self, Name *name, Mention *definition) {
  const Region *region = self->selection->region;
  const Value *value = definition->value;
  bool is_later = definition->range.start > self->selection->runs.items[0].text.start;
  bool is_visible =
      is_within(region, value_block(value)->region) && definition->extent.end >= region->range.end;
  // What an op around defines is not known yet while its region is read.
  self->selection->is_outgrown |= value->op && op_is_inside(region->op, value->op);
  name->is_defined_later |= is_later;
  if (is_visible && definition->is_typed_by_use)
    open_name(self, definition);
  if (is_visible)
    arena_push(&self->arena, &self->visible, definition);
  else if (range_touches(region->range, definition->range.start))
    arena_push(&self->arena, &self->inner, definition);
}

static void meet(SharedNames *self, Mention *mention) {
  const Mention *definition = mention->definition;
  if (is_chosen(self, mention)) { // its text may be gone
    if (definition && definition->is_typed_by_use && !is_chosen(self, definition))
      open_name(self, definition);
    return;
  }
  if (mention->kind == MENTION_VALUE && definition && is_chosen(self, definition))
    arena_push(&self->arena, &self->users, mention);
  Name *name = mention->defines || is_early(mention) ? find(self, text_of(self, mention)) : NULL;
  if (!name)
    return;
  if (mention->kind == MENTION_BLOCK && mention->defines)
    import_label(self, mention);
  else if (mention->defines)
    meet_definition(self, name, mention);
  else if (mention->kind == MENTION_VALUE)
    open_name(self, mention);
}

static Mentions in_scope(const SharedNames *self) {
  size_t first = mentions_from(self->all, self->scope.start);
  return (Mentions){.items = self->all->items + first,
                    .count = mentions_from(self->all, self->scope.end) - first};
}

void shared_names_find(SharedNames *self, const Tokens *tokens) {
  VEC_EACH (token, tokens) {
    Str text = str_range(self->reader->text, token->range);
    if ((token->kind == TOKEN_VALUE || token->kind == TOKEN_LABEL) &&
        selection_run_at(self->selection, token->range.start))
      add(self, str_slice(text, 0, str_find(text, "#")));
  }
  Mentions mentions = in_scope(self);
  VEC_EACH (mention, &mentions) {
    mentions_prefetch(mention, mentions.items + mentions.count);
    if (mention_is_local(*mention))
      meet(self, *mention);
  }
}

void shared_names_import(SharedNames *self, size_t end) {
  for (; self->imported < self->visible.count; self->imported++) {
    Mention *definition = self->visible.items[self->imported];
    if (definition->range.start >= end)
      return;
    if (!value_scope_import(self->reader, definition, group_size(self, definition)))
      open_name(self, definition);
  }
}

// The value that another op is to use from now on; NULL if there is none like the old one.
static Value *successor_of(const SharedNames *self, const Mention *use, Mention **definition) {
  const Mention *old = use->definition;
  Mention *new = *definition = value_scope_definition(self->reader, text_of(self, use));
  if (!new || !is_chosen(self, new) || new->is_typed_by_use || old->is_typed_by_use ||
      is_early(use) || new->range.start > use->range.start || use->value->op != old->value->op)
    return NULL;
  size_t index = use->value->index - old->value->index;
  return index < group_size(self, new) && new->value[index].type == use->value->type
             ? &new->value[index]
             : NULL;
}

static void choose_open_names(SharedNames *self) {
  Range region = self->selection->region->range;
  Mentions mentions = in_scope(self);
  VEC_EACH (each, &mentions) {
    const Mention *mention = *each;
    const Name *name = mention->kind == MENTION_VALUE && !is_chosen(self, mention)
                           ? find(self, text_of(self, mention))
                           : NULL;
    if (!name || !name->is_open)
      continue;
    bool is_settled = mention->defines
                          ? mention->range.start < self->selection->ops.items[0]->range.start &&
                                !mention->is_typed_by_use
                          : !range_touches(region, mention->range.start) && !is_early(mention);
    if (!is_settled)
      selection_add(self->selection, range_at(mention->range.start), 1, 0);
  }
}

void shared_names_compare(SharedNames *self) {
  shared_names_import(self, SIZE_MAX);
  Mention *definition;
  VEC_EACH (use, &self->users)
    if (!successor_of(self, *use, &definition))
      open_name(self, *use);
  VEC_EACH (inner, &self->inner) {
    definition = value_scope_definition(self->reader, text_of(self, *inner));
    if (definition && is_chosen(self, definition))
      open_name(self, *inner);
  }
  VEC_EACH (visible, &self->visible)
    if ((*visible)->is_typed_by_use ||
        (self->reader->knows_later_names &&
         (*visible)->range.start > self->selection->runs.items[0].text.start))
      open_name(self, *visible);
  VEC_EACH (each, self->reader->mentions) {
    const Mention *mention = *each;
    if (mention->kind != MENTION_VALUE || mention->defines || !is_early(mention))
      continue;
    const Name *name = find(self, text_of(self, mention));
    if (name && name->is_defined_later)
      open_name(self, mention);
  }
  if (self->has_open_name)
    choose_open_names(self);
}

// A check may look through the ops that compute an index.
static void forget_users(const Value *value) {
  OpList pending = {0};
  EACH_USE (use, value)
    vec_push(&pending, use->user);
  while (pending.count) {
    Op *op = vec_pop(&pending);
    bool passes_on =
        op->is_sound && op->result_count == 1 && op_result(op)->type->kind == TYPE_INDEX;
    verify_forget(op);
    if (passes_on)
      EACH_USE (use, op_result(op))
        vec_push(&pending, use->user);
  }
  vec_free(&pending);
}

void shared_names_reconnect(SharedNames *self) {
  VEC_EACH (each, &self->users) {
    Mention *use = *each, *definition;
    Value *value = successor_of(self, use, &definition);
    forget_users(use->value);
    value_replace_uses(use->value, value);
    use->value = value;
    use->definition = definition;
  }
}

void shared_names_free(SharedNames *self) {
  map_free(&self->names);
  arena_free(&self->arena);
}
