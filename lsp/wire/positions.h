// Converts between byte offsets and the protocol's lines and characters.
#pragma once

#include "support/diagnostic.h"
#include "wire/json.h"

typedef enum { ENCODING_UTF16, ENCODING_UTF8 } Encoding;

// How many UTF-16 units come before an offset.
typedef struct {
  uint32_t offset, units;
} Milestone;

typedef struct {
  const Source *source;
  Encoding encoding;
  Vec(Milestone) milestones; // made on demand, so that a very long line is not counted each time
} Positions;

// Call this when the source changes, and at the end.
void positions_reset(Positions *self);

size_t encoded_length(Encoding encoding, Str text);
// The column is in the encoding's units.
Position positions_locate(Positions *self, size_t offset);

// False if the JSON is malformed. A place past the end of a line, or of the text, is that end.
bool positions_read_offset(const Positions *self, const Json *position, size_t *offset);
bool positions_read_range(const Positions *self, const Json *json, Range *range);

// A span is a range in the protocol's terms.
void print_span(Text *out, Position start, Position end);
Json *json_from_span(Position start, Position end);

Json *json_from_offset(Positions *positions, size_t offset);
Json *json_from_range(Positions *positions, Range range);
Json *json_from_edit(Positions *positions, Edit edit);
