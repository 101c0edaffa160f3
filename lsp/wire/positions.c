#include "wire/positions.h"

#include "support/unicode.h"

enum { MILESTONE_BYTES = 256, USUAL_SPAN_BYTES = 96 };

void positions_reset(Positions *self) {
  vec_free(&self->milestones);
}

// Moves past one character, and returns its length in the encoding's units.
static size_t step(Encoding encoding, Str text, size_t *offset) {
  size_t start = *offset;
  if ((unsigned char)text.data[start] < 0x80) {
    ++*offset;
    return 1;
  }
  uint32_t character = unicode_next(text, offset);
  return encoding == ENCODING_UTF8 ? *offset - start : character > 0xFFFF ? 2 : 1;
}

// Moves past the characters that start before `end`.
static size_t count_units(Str text, size_t *offset, size_t end) {
  size_t units = 0, at = *offset;
  while (at < end)
    units += step(ENCODING_UTF16, text, &at);
  *offset = at;
  return units;
}

size_t encoded_length(Encoding encoding, Str text) {
  return encoding == ENCODING_UTF8 ? text.length : count_units(text, &(size_t){0}, text.length);
}

static size_t units_before(Positions *self, size_t offset) {
  Str text = source_str(self->source);
  size_t index = offset / MILESTONE_BYTES;
  if (!self->milestones.count)
    vec_push(&self->milestones, (Milestone){0});
  while (self->milestones.count <= index) {
    Milestone last = *vec_last(&self->milestones);
    size_t at = last.offset;
    size_t units = last.units + count_units(text, &at, self->milestones.count * MILESTONE_BYTES);
    vec_push(&self->milestones, (Milestone){(uint32_t)at, (uint32_t)units});
  }
  Milestone nearest = self->milestones.items[index];
  return nearest.units + count_units(text, &(size_t){nearest.offset}, offset);
}

Position positions_locate(Positions *self, size_t offset) {
  size_t line = source_line_of(self->source, offset);
  Range range = source_line(self->source, line);
  range.end = (uint32_t)MIN(range.end, offset);
  if (self->encoding == ENCODING_UTF16 && range_length(range) > MILESTONE_BYTES)
    return (Position){line, units_before(self, range.end) - units_before(self, range.start)};
  Str before = str_range(source_str(self->source), range);
  return (Position){line, encoded_length(self->encoding, before)};
}

// How many of the first `most` bytes are surely ASCII. It looks at eight at a time.
static size_t ascii_length(Str text, size_t most) {
  size_t at = 0;
  for (uint64_t word; at + sizeof word <= MIN(text.length, most); at += sizeof word) {
    memcpy(&word, text.data + at, sizeof word);
    if (word & UINT64_C(0x8080808080808080))
      break;
  }
  return at;
}

bool positions_read_offset(const Positions *self, const Json *position, size_t *offset) {
  int64_t line, character;
  if (!json_get_integer(position, "line", &line) || line < 0 ||
      !json_get_integer(position, "character", &character) || character < 0)
    return false;
  Str text = source_str(self->source);
  if ((uint64_t)line >= self->source->line_starts.count) {
    *offset = text.length;
    return true;
  }
  // A place inside a character is that character's start.
  Range range = source_line(self->source, (size_t)line);
  size_t at = range.start + ascii_length(str_range(text, range), (size_t)character);
  character -= (int64_t)(at - range.start);
  for (size_t next = at; at < range.end; at = next) {
    character -= (int64_t)step(self->encoding, text, &next);
    if (character < 0)
      break;
  }
  *offset = at;
  return true;
}

bool positions_read_range(const Positions *self, const Json *json, Range *range) {
  size_t start, end;
  if (!positions_read_offset(self, json_get(json, "start"), &start) ||
      !positions_read_offset(self, json_get(json, "end"), &end))
    return false;
  *range = range_new(MIN(start, end), MAX(start, end));
  return true;
}

static void print_position(Text *out, Position position) {
  text_add(out, "{\"line\":");
  text_add_integer(out, (int64_t)position.line);
  text_add(out, ",\"character\":");
  text_add_integer(out, (int64_t)position.column);
  text_add(out, "}");
}

void print_span(Text *out, Position start, Position end) {
  text_add(out, "{\"start\":");
  print_position(out, start);
  text_add(out, ",\"end\":");
  print_position(out, end);
  text_add(out, "}");
}

Json *json_from_offset(Positions *positions, size_t offset) {
  Text text = {0};
  vec_reserve(&text, USUAL_SPAN_BYTES);
  print_position(&text, positions_locate(positions, offset));
  return json_from_printed(&text);
}

Json *json_from_span(Position start, Position end) {
  Text text = {0};
  vec_reserve(&text, USUAL_SPAN_BYTES);
  print_span(&text, start, end);
  return json_from_printed(&text);
}

Json *json_from_range(Positions *positions, Range range) {
  return json_from_span(positions_locate(positions, range.start),
                        positions_locate(positions, range.end));
}

Json *json_from_edit(Positions *positions, Edit edit) {
  Json *json = cJSON_CreateObject();
  json_set(json, "range", json_from_range(positions, edit.range));
  json_set_string(json, "newText", edit.text);
  return json;
}
