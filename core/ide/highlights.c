#include "ide/check_lines.h"
#include "ide/place.h"

static HighlightKind kind_of(const Mention *mention) {
  static const HighlightKind KINDS[] = {
      [MENTION_VARIABLE] = HIGHLIGHT_VARIABLE, [MENTION_PARAMETER] = HIGHLIGHT_PARAMETER,
      [MENTION_VALUE] = HIGHLIGHT_VARIABLE,    [MENTION_BLOCK] = HIGHLIGHT_LABEL,
      [MENTION_FUNCTION] = HIGHLIGHT_FUNCTION, [MENTION_STRUCT] = HIGHLIGHT_STRUCT,
      [MENTION_FIELD] = HIGHLIGHT_FIELD,       [MENTION_ALIAS] = HIGHLIGHT_ALIAS,
      [MENTION_BUILTIN] = HIGHLIGHT_FUNCTION,  [MENTION_OPERATION] = HIGHLIGHT_OPERATION,
  };
  bool is_argument = mention->kind == MENTION_VALUE && mention->value && mention->value->block;
  return is_argument ? HIGHLIGHT_PARAMETER : KINDS[mention->kind];
}

static int by_position(const void *a, const void *b) {
  return COMPARE(((const Highlight *)a)->range.start, ((const Highlight *)b)->range.start);
}

Highlights ide_highlights(const Unit *unit, Arena *arena, Range range) {
  Highlights highlights = {0};
  ItemSpan items = unit_items_in(unit, range);
  size_t end = 0;
  VEC_EACH (item, &items) {
    VEC_EACH (each, &(*item)->mentions) {
      const Mention *mention = *each;
      Place place = {unit, *item, mention};
      Range own = place_range(place);
      if (mention->kind == MENTION_EXPRESSION || own.start < end || !range_length(own) ||
          !range_overlaps(own, range) || has_line_end(place_text(place)))
        continue;
      end = own.end;
      arena_push(
          arena, &highlights,
          (Highlight){kind_of(mention), own, mention->defines, mention->kind == MENTION_BUILTIN});
    }
  }
  Highlights in_comments = check_lines_highlights(unit, arena);
  VEC_EACH (each, &in_comments)
    if (range_overlaps(each->range, range) && !place_of_name(unit, each->range.start).mention)
      arena_push(arena, &highlights, *each);
  if (in_comments.count)
    vec_sort(&highlights, by_position);
  return highlights;
}
