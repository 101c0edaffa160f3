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

bool marks_hide(const Unit *unit, size_t offset) {
  Str text = source_str(unit_source(unit));
  MarkScanner scanner =
      marks_start(unit, range_new(line_start_before(text, offset), line_end_after(text, offset)));
  for (char mark; (mark = marks_next(&scanner)) && scanner.range.start < offset;)
    if (mark == MARK_COMMENT || (mark == MARK_STRING && offset < scanner.range.end))
      return true;
  return false;
}
