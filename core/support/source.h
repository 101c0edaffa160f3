// Source text with an index of its lines. LF, CRLF and CR each end a line.
#pragma once

#include "support/text.h"

typedef struct {
  Text text;
  Vec(uint32_t) line_starts;
} Source;

// Counted from 0; the column is in characters.
typedef struct {
  size_t line, column;
} Position;

void source_init(Source *self, Str text);
void source_free(Source *self);
void source_replace(Source *self, Range range, Str replacement);

static inline Str source_str(const Source *self) {
  return text_str(&self->text);
}

size_t source_line_of(const Source *self, size_t offset);
// Of the line that has the offset. Unlike `line_start_before`, it is quick on a long line.
size_t source_line_start(const Source *self, size_t offset);
// The range of a line, without its line end.
Range source_line(const Source *self, size_t line);

static inline Str source_line_text(const Source *self, size_t line) {
  return str_range(source_str(self), source_line(self, line));
}

Position source_position(const Source *self, size_t offset);

// The same questions for text that has no index.
size_t line_start_before(Str text, size_t offset);
size_t line_end_after(Str text, size_t offset);
bool starts_its_line(Str text, size_t offset);
bool has_line_end(Str text);
// The first line end that the text uses, or LF.
const char *line_end_style(Str text);
