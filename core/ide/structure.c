// Folding and selection ranges.
#include "ide/brackets.h"
#include "ide/place.h"

// Of brackets that open on one line, the outermost folds it.
static int by_line(const void *left, const void *right) {
  const Fold *a = left, *b = right;
  return a->first_line != b->first_line ? COMPARE(a->first_line, b->first_line)
                                        : COMPARE(b->last_line, a->last_line);
}

static void add_comment_line(Folds *comments, Arena *arena, size_t line) {
  if (comments->count && vec_last(comments)->last_line + 1 == line)
    vec_last(comments)->last_line = line;
  else
    arena_push(arena, comments, (Fold){line, line, true});
}

Folds ide_folds(const Unit *unit, Arena *arena) {
  const Source *source = unit_source(unit);
  Folds found = {0}, comments = {0};
  Vec(size_t) open = {0};
  MarkScanner scanner = marks_start(unit, range_new(0, source->text.count));
  for (char mark; (mark = marks_next(&scanner));) {
    size_t start = scanner.range.start;
    if (mark == MARK_COMMENT && starts_its_line(scanner.text, start)) {
      add_comment_line(&comments, arena, source_line_of(source, start));
    } else if (mark_opens(mark)) {
      vec_push(&open, start);
    } else if (mark_closes(mark) && open.count) {
      size_t first = source_line_of(source, vec_pop(&open)), last = source_line_of(source, start);
      if (last > first)
        arena_push(arena, &found, (Fold){first, last - 1, false});
    }
  }
  vec_free(&open);
  VEC_EACH (comment, &comments)
    arena_push(arena, &found, *comment);
  vec_sort(&found, by_line);
  Folds folds = {0};
  VEC_EACH (fold, &found)
    if (fold->last_line > fold->first_line &&
        (!folds.count || vec_last(&folds)->first_line != fold->first_line))
      arena_push(arena, &folds, *fold);
  return folds;
}

typedef struct {
  Arena *arena;
  size_t offset;
  Ranges ranges;
} Selection;

static void consider(Selection *self, Range range, size_t shift) {
  if (range_length(range) && range_touches(range_shift(range, shift), self->offset))
    arena_push(self->arena, &self->ranges, range_shift(range, shift));
}

static void consider_item(Selection *self, const Unit *unit, const Item *item) {
  size_t shift = item->range.start;
  VEC_EACH (mention, &item->mentions) {
    consider(self, (*mention)->range, shift);
    if (unit_is_toy(unit) || !mention_is_local(*mention))
      consider(self, (*mention)->extent, shift);
  }
  EACH_NESTED_OP (op, item->holder)
    if (!op->region_count)
      consider(self, op->range, shift);
  Vec(size_t) open = {0};
  MarkScanner scanner = marks_start(unit, item->range);
  for (char mark; (mark = marks_next(&scanner));) {
    if (mark_opens(mark))
      vec_push(&open, scanner.range.start);
    else if (mark_closes(mark) && open.count)
      consider(self, range_new(vec_pop(&open), scanner.range.end), 0);
  }
  vec_free(&open);
}

static int by_length(const void *left, const void *right) {
  const Range *a = left, *b = right;
  return range_length(*a) != range_length(*b) ? COMPARE(range_length(*a), range_length(*b))
                                              : COMPARE(b->start, a->start);
}

Ranges ide_selections(const Unit *unit, Arena *arena, size_t offset) {
  Selection self = {.arena = arena, .offset = offset};
  const Item *item = place_at(unit, offset).item;
  if (item)
    consider_item(&self, unit, item);
  arena_push(arena, &self.ranges, range_new(0, unit_source(unit)->text.count));
  vec_sort(&self.ranges, by_length);
  Ranges nested = {0};
  VEC_EACH (range, &self.ranges) {
    const Range *inner = nested.count ? vec_last(&nested) : NULL;
    if (!inner || (range->start <= inner->start && inner->end <= range->end &&
                   range_length(*range) > range_length(*inner)))
      arena_push(arena, &nested, *range);
  }
  return nested;
}
