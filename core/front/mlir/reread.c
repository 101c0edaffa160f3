#include "front/mlir/reread.h"

#include "front/mlir/shared_names.h"
#include "ir/mutation.h"
#include "ir/text/opaque.h"
#include "ir/text/value_scope.h"
#include "ir/verifier.h"

enum { SHORTEST_REGION = 1024, MOST_ROUNDS = 8, MOST_REGIONS = 3, SPARE_BYTES = 64 << 10 };

typedef enum { REFUSED, WIDENED, DONE } Outcome;

static size_t moved_start(Damage damage, size_t start) {
  return start >= damage.replaced.end ? damage_move(damage, start)
                                      : MIN(start, damage.replaced.start);
}

// Text that is inserted where a range ends stays outside it.
static void follow(Range *range, Damage damage) {
  if (range->end > damage.replaced.start)
    *range = range_new(moved_start(damage, range->start), moved_start(damage, range->end));
}

static void move_positions(Item *item, Damage damage) {
  Mention **end = item->mentions.items + item->mentions.count;
  VEC_EACH (mention, &item->mentions) {
    mentions_prefetch(mention, end);
    follow(&(*mention)->range, damage);
    follow(&(*mention)->extent, damage);
  }
  EACH_NESTED_OP (op, item->holder) {
    follow(&op->range, damage);
    for (size_t i = 0; i < op->region_count; i++) {
      follow(&op->regions[i]->range, damage);
      EACH_BLOCK (block, op->regions[i])
        follow(&block->header, damage);
    }
  }
  VEC_EACH (trouble, &mlir_item(item)->troubles)
    *trouble = (uint32_t)moved_start(damage, *trouble);
}

// An op that is taken for an unknown one may be so because of what its region holds.
static bool is_plain(const Context *context, const Op *op) {
  return !op->info->is_variant && !op->info->may_be_foreign && !op_has_trait(op, OP_BROKEN) &&
         (!op_has_trait(op, OP_OPAQUE) || opaque_has_syntax(op) ||
          !registry_find_op(context->registry, str_from(op->info->name)));
}

static Block *long_block_around(const Context *context, const Block *outer, Range range) {
  for (const Op *op = outer->first; op && op->range.start < range.start; op = op->next)
    for (size_t i = 0; i < op->region_count; i++) {
      const Region *region = op->regions[i];
      if (region->range.end <= range.end || range_length(region->range) < SHORTEST_REGION ||
          !is_plain(context, op))
        continue;
      EACH_BLOCK (block, region)
        if (block->header.end && block_text(block).start <= range.start &&
            range.end < block_text(block).end)
          return block;
    }
  return NULL;
}

// The range of an op with regions is its first line, which may hold the edit.
static bool mend_first_lines(Region *region, Str text, size_t edit) {
  for (; region->op->block; region = region->op->block->region) {
    Range *range = &region->op->range;
    size_t end = range->end < edit
                     ? range->end
                     : line_end_after(str_slice(text, 0, MAX(range->end, region->range.end)), edit);
    if (end == region->range.end && range->end < end)
      return false;
    range->end = (uint32_t)end;
  }
  return true;
}

// Puts the reader into the state that it had in the region.
static void enter(Reader *reader, const Region *region, ValueScope *outer, ValueScope *inner) {
  reader->is_in_opaque_op = op_has_trait(region->op, OP_OPAQUE);
  reader->default_dialect = region->op->info->default_dialect;
  const Region *isolated = NULL;
  for (const Region *each = region; each->op->block; each = each->op->block->region) {
    reader->region_depth++;
    reader->is_in_function |=
        !isolated && (op_has_trait(each->op, OP_FUNCTION) || opaque_has_signature(each->op));
    isolated = !isolated && op_has_trait(each->op, ISOLATING_TRAITS) ? each : isolated;
  }
  value_scope_enter(reader, outer, isolated ? isolated->op->range.start : 0, true);
  outer->text.end = isolated ? isolated->range.end : (uint32_t)reader->text.length;
  value_scope_enter(reader, inner, region->op->range.start, false);
  inner->text.end = region->range.end;
}

// The new ops go into a block of their own. One of them may take in text after the run.
static void read_run(SharedNames *names, const Run *run, Block *fresh) {
  Reader *reader = names->reader;
  Selection *selection = names->selection;
  shared_names_import(names, run->text.start);
  while (!reader_at(reader, TOKEN_END) && reader_peek(reader, 0)->range.start < run->text.start)
    reader->next++;
  *fresh = (Block){.region = selection->region};
  reader->builder.block = fresh;
  while (!reader_at(reader, TOKEN_END) && reader_peek(reader, 0)->range.start < run->text.end) {
    if (reader_at(reader, '}') || reader_at(reader, TOKEN_LABEL)) {
      selection->is_outgrown = true;
      return;
    }
    read_operation(reader);
  }
  if (reader_previous_end(reader) > run->text.end)
    selection_add(selection, range_at(run->text.end), 0, run->last - run->first + 1);
}

// What dominates what depends on the branches, and what ends a block on its having any op.
static bool ends_alike(const Op *old, const Op *new) {
  if (!new || (!old->next && old->successor_count != new->successor_count))
    return false;
  for (size_t i = 0; !old->next && i < old->successor_count; i++)
    if (old->successors[i] != new->successors[i])
      return false;
  return true;
}

static void replace_ops(const Selection *selection, const Run *run, Block *fresh) {
  Op *first = selection->ops.items[run->first];
  if (first->previous)
    verify_forget(first->previous);
  EACH_OP (op, fresh)
    op_move(op, first->block, first);
  for (size_t i = run->first; i <= run->last; i++)
    op_erase(selection->ops.items[i]);
}

static void replace_mentions(Item *item, const Selection *selection, Mentions *fresh) {
  Mentions *all = &item->mentions;
  mentions_sort(fresh);
  size_t start = mentions_from(all, selection->runs.items[0].text.start), kept = start;
  Mentions middle = {0};
  VEC_EACH (run, &selection->runs) {
    size_t first = mentions_from(fresh, run->text.start);
    vec_splice(&middle, middle.count, 0, all->items + kept,
               mentions_from(all, run->text.start) - kept);
    vec_splice(&middle, middle.count, 0, fresh->items + first,
               mentions_from(fresh, run->text.end) - first);
    kept = mentions_from(all, run->text.end);
  }
  size_t needed = all->count - (kept - start) + middle.count;
  if (needed > all->capacity) {
    all->capacity = needed + needed / 8;
    Mention **items = ARENA_ARRAY(&item->arena, Mention *, all->capacity);
    memory_copy(items, all->items, all->count * sizeof *items);
    all->items = items;
  }
  vec_move(all->items, &all->count, sizeof *all->items, start, kept - start, middle.items,
           middle.count);
  vec_free(&middle);
}

// While brackets do not balance, every op that has been read may be the reason.
static void note_imbalance(Reader *reader, const Selection *selection, Balance balance) {
  VEC_EACH (run, &selection->runs)
    for (size_t i = run->first; range_length(balance.offender) && i <= run->last; i++)
      reader_note_trouble(reader, MAX(selection->ops.items[i]->range.start, run->text.start));
}

static Outcome read_selection(Reader *reader, Item *item, Selection *selection,
                              const Tokens *tokens) {
  Mentions mentions = {0};
  reader->tokens = tokens->items;
  reader->mentions = &mentions;
  ValueScope outer, inner;
  enter(reader, selection->region, &outer, &inner);
  SharedNames names = {reader, selection, &item->mentions, .scope = outer.text};
  shared_names_find(&names, tokens);
  Block *blocks = ARENA_ARRAY(&item->arena, Block, selection->runs.count);
  for (size_t i = 0; i < selection->runs.count; i++) {
    const Run *run = &selection->runs.items[i];
    read_run(&names, run, &blocks[i]);
    selection->is_outgrown |=
        !selection->has_grown && !ends_alike(selection->ops.items[run->last], blocks[i].last);
  }
  // Which block defines a name cannot be told from these tokens.
  selection->is_outgrown |= reader->knows_later_names && selection->region->first->next;
  shared_names_compare(&names);

  Outcome outcome = selection->is_outgrown ? REFUSED : selection->has_grown ? WIDENED : DONE;
  if (outcome == DONE)
    shared_names_reconnect(&names);
  for (size_t i = 0; i < selection->runs.count; i++) {
    if (outcome == DONE)
      replace_ops(selection, &selection->runs.items[i], &blocks[i]);
    EACH_OP (op, &blocks[i])
      op_erase(op);
  }
  if (outcome == DONE) {
    replace_mentions(item, selection, &mentions);
    reader->mentions = &item->mentions; // an unknown name may be near any of them
    verify_forget(selection->region->op);
  }
  value_scope_leave(reader);
  value_scope_leave(reader);
  reader->mentions = &item->mentions;
  map_free(&reader->later_names);
  shared_names_free(&names);
  return outcome;
}

static Outcome try_selection(Reader *reader, Item *item, Selection *selection, Balance *balance) {
  Tokens tokens = {0};
  bool fits = selection_settle(selection) && selection_lex(selection, reader->text, &tokens);
  *balance = tokens_balance(&tokens, reader->text);
  Outcome outcome = REFUSED;
  if (fits && !balance->lacks_brace && !balance->is_too_deep) {
    vec_push(&tokens, (Token){'}', range_new(selection->region->range.end - 1,
                                             selection->region->range.end)});
    tokens_finish(&tokens);
    diagnostics_free(reader->diagnostics);
    reader->troubles->count = 0;
    reader->reports_once = range_length(balance->offender) > 0;
    outcome = read_selection(reader, item, selection, &tokens);
    note_imbalance(reader, selection, *balance);
  }
  vec_free(&tokens);
  return outcome;
}

static bool reread_region(Reader *reader, Item *item, Region *region, const Offsets *troubles,
                          Balance *balance) {
  Damage damage = mlir_item(item)->damage;
  size_t end = damage.replaced.start + damage.new_length;
  Selection selection = selection_new(region);
  selection_add(&selection, range_new(damage.replaced.start, end), 2, 1);
  selection_add_line_after(&selection, reader->text, end);
  VEC_EACH (trouble, troubles)
    selection_add(&selection, range_at(*trouble), 1, 0);
  Reader fresh = *reader;
  Outcome outcome = WIDENED;
  for (size_t round = 0; outcome == WIDENED && round < MOST_ROUNDS; round++) {
    *reader = fresh;
    outcome = try_selection(reader, item, &selection, balance);
  }
  if (outcome != DONE)
    *reader = fresh;
  selection_free(&selection);
  return outcome == DONE;
}

bool reread(Reader *reader, Item *item, Balance *balance) {
  MlirItem *own = mlir_item(item);
  // The ops that are replaced stay in the arena.
  if (!own->can_reread || item->arena.size > own->fresh_size + own->fresh_size / 4 + SPARE_BYTES)
    return false;
  Region *region = NULL;
  for (const Block *block = op_body(item->holder);
       (block = long_block_around(reader->builder.context, block, own->damage.replaced));)
    region = block->region;
  if (!region)
    return false;
  move_positions(item, own->damage);
  if (!mend_first_lines(region, reader->text, own->damage.replaced.start))
    return false;
  Offsets troubles = own->troubles;
  own->troubles = (Offsets){0};
  bool is_done = false;
  for (size_t i = 0; !is_done && i < MOST_REGIONS && region->op->block; i++) {
    is_done = reread_region(reader, item, region, &troubles, balance);
    region = region->op->block->region;
  }
  vec_free(&troubles);
  return is_done;
}
