#include "front/mlir/selection.h"

// To find its end, an op looks at a few tokens of the next; and one op may be a single token.
enum { LOOKAHEAD = 2, MOST_ON_A_LINE = 16 };

Selection selection_new(Region *region) {
  Selection self = {.region = region};
  EACH_BLOCK (block, region)
    EACH_OP (op, block) {
      op_prefetch_after(op);
      if (op->range.start > region->range.start) // an implicit terminator has its parent's range
        vec_push(&self.ops, op);
    }
  self.is_chosen = NEW_ARRAY(bool, self.ops.count + 1);
  return self;
}

void selection_free(Selection *self) {
  vec_free(&self->ops);
  vec_free(&self->runs);
  free(self->is_chosen);
}

Range block_text(const Block *block) {
  return range_new(block->header.end,
                   block->next ? block->next->header.start : block->region->range.end - 1);
}

static bool has_neighbour(const Selection *self, size_t index, size_t other) {
  return other < self->ops.count && self->ops.items[other]->block == self->ops.items[index]->block;
}

static Range text_of(const Selection *self, size_t index) {
  Range all = block_text(self->ops.items[index]->block);
  return range_new(
      has_neighbour(self, index, index - 1) ? self->ops.items[index]->range.start : all.start,
      has_neighbour(self, index, index + 1) ? self->ops.items[index + 1]->range.start : all.end);
}

// SIZE_MAX if it is in no op's text.
static size_t index_at(const Selection *self, size_t offset) {
  size_t low = 0, high = self->ops.count;
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (text_of(self, middle).end <= offset)
      low = middle + 1;
    else
      high = middle;
  }
  return low < self->ops.count && text_of(self, low).start <= offset ? low : SIZE_MAX;
}

static void choose(Selection *self, size_t first, size_t last) {
  for (size_t i = first; i <= last; i++) {
    self->has_grown |= !self->is_chosen[i];
    self->is_chosen[i] = true;
  }
}

void selection_add(Selection *self, Range range, size_t before, size_t after) {
  size_t first = index_at(self, range.start);
  size_t last = range_length(range) ? index_at(self, range.end) : first;
  if (first == SIZE_MAX || !has_neighbour(self, first, last)) {
    self->is_outgrown = true;
    return;
  }
  // The ops whose text an edit has replaced all start where it does.
  while (has_neighbour(self, first, first - 1) &&
         self->ops.items[first - 1]->range.start >= range.start)
    first--;
  for (; before && has_neighbour(self, first, first - 1); before--)
    first--;
  for (; after && has_neighbour(self, last, last + 1); after--)
    last++;
  choose(self, first, last);
}

// How an opaque op is read can depend on the indentation of its line.
void selection_add_line_after(Selection *self, Str text, size_t offset) {
  size_t first = index_at(self, offset), last = first;
  if (first == SIZE_MAX)
    return;
  while (last - first < MOST_ON_A_LINE && has_neighbour(self, last, last + 1) &&
         !has_line_end(str_slice(text, offset, text_of(self, last).end)))
    last++;
  choose(self, first, last);
}

// Where a region starts and ends, only a function's record does not care what it holds.
static bool concerns_owner(const Selection *self) {
  return !op_has_trait(self->region->op, OP_FUNCTION) &&
         (self->is_chosen[0] || self->is_chosen[self->ops.count - 1]);
}

bool selection_settle(Selection *self) {
  self->has_grown = false;
  self->runs.count = 0;
  if (self->is_outgrown || !self->ops.count || concerns_owner(self))
    return false;
  size_t length = 0;
  for (size_t i = 0; i < self->ops.count; i++) {
    if (!self->is_chosen[i])
      continue;
    Run *run = self->runs.count ? vec_last(&self->runs) : NULL;
    if (run && i - run->last <= LOOKAHEAD + 1 && has_neighbour(self, i, run->last))
      *run = (Run){run->first, i, range_new(run->text.start, text_of(self, i).end)};
    else
      vec_push(&self->runs, (Run){i, i, text_of(self, i)});
  }
  VEC_EACH (run, &self->runs) {
    choose(self, run->first, run->last);
    length += range_length(run->text);
  }
  self->has_grown = false;
  return length <= range_length(self->region->range) / 2;
}

const Run *selection_run_at(const Selection *self, size_t offset) {
  size_t low = 0, high = self->runs.count;
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (self->runs.items[middle].text.end <= offset)
      low = middle + 1;
    else
      high = middle;
  }
  const Run *run = low < self->runs.count ? &self->runs.items[low] : NULL;
  return run && run->text.start <= offset ? run : NULL;
}

bool selection_lex(const Selection *self, Str text, Tokens *tokens) {
  VEC_EACH (run, &self->runs) {
    if (!has_neighbour(self, run->first, run->first - 1)) // an error may point at the token before
      vec_push(tokens, (Token){':', range_new(run->text.start - 1, run->text.start)});
    size_t first = tokens->count, last = run->last;
    lex_mlir(tokens, text, run->text);
    size_t end = tokens->count > first ? vec_last(tokens)->range.end : run->text.start;
    if (lex_mlir_token(text, end).range.start != run->text.end)
      return false;
    while (last - run->last < LOOKAHEAD && has_neighbour(self, last, last + 1))
      last++;
    lex_mlir(tokens, text, range_new(run->text.end, text_of(self, last).end));
    const Block *next = self->ops.items[last]->block->next;
    if (next && !has_neighbour(self, last, last + 1)) {
      Token label = lex_mlir_token(text, next->header.start);
      vec_push(tokens, label);
      vec_push(tokens, (Token){':', range_at(label.range.end)});
    }
  }
  return true;
}
