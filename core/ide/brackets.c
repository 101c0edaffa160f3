#include "ide/brackets.h"

#include "ir/text/lexer.h"

MarkScanner marks_start(const Unit *unit, Range range) {
  return (MarkScanner){.text = str_slice(source_str(unit_source(unit)), 0, range.end),
                       .is_toy = unit->document->language == LANGUAGE_TOY,
                       .next = range.start};
}

char marks_next(MarkScanner *self) {
  while (self->next < self->text.length) {
    size_t start = self->next++;
    char mark = self->text.data[start];
    if (self->is_toy ? mark == '#' : mark == '/' && str_at(self->text, self->next) == '/') {
      self->next = line_end_after(self->text, start);
      mark = MARK_COMMENT;
    } else if (!self->is_toy && mark == '"') {
      self->next = lex_mlir_token(self->text, start).range.end;
    } else if (!char_is_one_of(mark, "()[]{},;")) {
      continue;
    }
    self->range = range_new(start, self->next);
    return mark;
  }
  return MARK_END;
}

// A place shortly before the offset that is in no comment or string. A line may be very long.
static size_t open_place_before(const Unit *unit, size_t offset) {
  size_t line = source_line_start(unit_source(unit), offset);
  const Document *document = unit->document;
  const Item *item =
      document->items.count ? document->items.items[document_item_at(document, offset)] : NULL;
  if (!item || offset < item->range.start)
    return line;
  for (size_t i = mentions_from(&item->mentions, offset - item->range.start); i--;) {
    const Mention *mention = item->mentions.items[i];
    size_t start = item->range.start + mention->range.start;
    if (start <= line || mention_is_local(mention))
      return MAX(start, line);
  }
  return line;
}

bool marks_hide(const Unit *unit, size_t offset) {
  size_t end = MIN(offset + 2, source_str(unit_source(unit)).length);
  MarkScanner scanner = marks_start(unit, range_new(open_place_before(unit, offset), end));
  for (char mark; (mark = marks_next(&scanner)) && scanner.range.start < offset;)
    if (mark == MARK_COMMENT || (mark == MARK_STRING && offset < scanner.range.end))
      return true;
  return false;
}
