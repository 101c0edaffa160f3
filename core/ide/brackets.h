// Walks the brackets, commas and comments of either language. It needs no correct syntax.
#pragma once

#include "ide/ide.h"

typedef struct {
  Str text;
  bool is_toy;
  size_t next;
  Range range; // of the mark that was found last
} MarkScanner;

enum { MARK_END = 0, MARK_COMMENT = '#', MARK_STRING = '"' };

MarkScanner marks_start(const Unit *unit, Range range);
// The next of `( ) [ ] { } , ;`, or one of the kinds above.
char marks_next(MarkScanner *self);
// Whether the offset lies in a comment or a string.
bool marks_hide(const Unit *unit, size_t offset);

static inline bool mark_opens(char mark) {
  return char_is_one_of(mark, "([{");
}

static inline bool mark_closes(char mark) {
  return char_is_one_of(mark, ")]}");
}
