#include "ir/text/mention.h"

Mention *mentions_add(Mentions *self, Arena *arena, MentionKind kind, Range range) {
  Mention *mention = ARENA_NEW(arena, Mention);
  mention->kind = kind;
  mention->range = mention->extent = range;
  arena_push(arena, self, mention);
  return mention;
}

static int by_position(const void *left, const void *right) {
  const Mention *a = *(Mention *const *)left, *b = *(Mention *const *)right;
  if (a->range.start != b->range.start)
    return COMPARE(a->range.start, b->range.start);
  return a->range.end != b->range.end ? COMPARE(b->range.end, a->range.end)
                                      : COMPARE(b->kind, a->kind);
}

// They come almost in order, so insertion is quickest, unless a long expression makes it quadratic.
void mentions_sort(Mentions *self) {
  size_t moves_left = 8 * self->count;
  for (size_t i = 1; i < self->count && moves_left; i++) {
    Mention *mention = self->items[i];
    size_t at = i;
    for (; at && moves_left && by_position(&self->items[at - 1], &mention) > 0; at--, moves_left--)
      self->items[at] = self->items[at - 1];
    self->items[at] = mention;
  }
  if (!moves_left)
    vec_sort(self, by_position);
}

size_t mentions_from(const Mentions *self, size_t offset) {
  size_t low = 0, high = self->count;
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (self->items[middle]->range.start < offset)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

const Mention *mentions_at(const Mentions *self, size_t offset) {
  const Mention *name = NULL, *expression = NULL;
  for (size_t i = 0; i < self->count && self->items[i]->range.start <= offset; i++) {
    const Mention *mention = self->items[i];
    if (mention->kind != MENTION_EXPRESSION && range_touches(mention->range, offset))
      name = mention;
    else if (mention->kind == MENTION_EXPRESSION && offset < mention->range.end)
      expression = mention;
  }
  return name ? name : expression;
}
