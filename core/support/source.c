#include "support/source.h"

#include "support/unicode.h"

void source_init(Source *self, Str text) {
  *self = (Source){0};
  vec_push(&self->line_starts, 0);
  source_replace(self, range_at(0), text);
}

void source_free(Source *self) {
  text_free(&self->text);
  vec_free(&self->line_starts);
}

size_t source_line_of(const Source *self, size_t offset) {
  size_t low = 0, high = self->line_starts.count;
  while (high - low > 1) {
    size_t middle = (low + high) / 2;
    if (self->line_starts.items[middle] <= offset)
      low = middle;
    else
      high = middle;
  }
  return low;
}

void source_replace(Source *self, Range range, Str replacement) {
  // The byte before the edit is scanned again, since the edit may split or complete a CRLF.
  size_t from = range.start ? range.start - 1 : 0;
  size_t first = source_line_of(self, from) + 1, last = source_line_of(self, range.end) + 1;
  text_replace(&self->text, range, replacement);

  size_t end = range.start + replacement.length;
  for (size_t line = last; line < self->line_starts.count; line++)
    self->line_starts.items[line] += (uint32_t)end - range.end;

  Vec(uint32_t) starts = {0};
  const char *text = text_string(&self->text);
  for (size_t at = from; at < end; at++)
    if (text[at] == '\n' || (text[at] == '\r' && text[at + 1] != '\n'))
      vec_push(&starts, (uint32_t)at + 1);
  vec_splice(&self->line_starts, first, last - first, starts.items, starts.count);
  vec_free(&starts);
}

size_t source_line_start(const Source *self, size_t offset) {
  return self->line_starts.items[source_line_of(self, offset)];
}

Range source_line(const Source *self, size_t line) {
  size_t start = self->line_starts.items[line];
  size_t end =
      line + 1 < self->line_starts.count ? self->line_starts.items[line + 1] : self->text.count;
  while (end > start && char_is_line_end(self->text.items[end - 1]))
    end--;
  return range_new(start, end);
}

Position source_position(const Source *self, size_t offset) {
  Str text = source_str(self);
  Position position = {source_line_of(self, offset), 0};
  size_t at = position.line ? self->line_starts.items[position.line] : unicode_bom_length(text);
  for (; at < MIN(offset, text.length); position.column++)
    unicode_next(text, &at);
  return position;
}

size_t line_start_before(Str text, size_t offset) {
  while (offset && !char_is_line_end(text.data[offset - 1]))
    offset--;
  return offset;
}

size_t line_end_after(Str text, size_t offset) {
  while (offset < text.length && !char_is_line_end(text.data[offset]))
    offset++;
  return offset;
}

bool starts_its_line(Str text, size_t offset) {
  while (offset && char_is_one_of(text.data[offset - 1], " \t"))
    offset--;
  return !offset || char_is_line_end(text.data[offset - 1]);
}

bool has_line_end(Str text) {
  return line_end_after(text, 0) < text.length;
}

const char *line_end_style(Str text) {
  size_t end = line_end_after(text, 0);
  if (str_at(text, end) != '\r')
    return "\n";
  return str_at(text, end + 1) == '\n' ? "\r\n" : "\r";
}
