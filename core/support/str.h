// Borrowed runs of bytes, and ranges of offsets.
#pragma once

#include "support/memory.h"

#include <string.h>

typedef struct {
  const char *data;
  size_t length;
} Str;

// For "%.*s".
#define STR_ARG(str) (int)(str).length, (str).data

static inline Str str_from(const char *string) {
  return (Str){string, strlen(string)};
}

static inline bool str_equal(Str a, Str b) {
  return a.length == b.length && (a.length == 0 || memcmp(a.data, b.data, a.length) == 0);
}

static inline bool str_is(Str a, const char *b) {
  return str_equal(a, str_from(b));
}

static inline Str str_slice(Str self, size_t start, size_t end) {
  return (Str){self.data + start, end - start};
}

static inline Str str_after(Str self, size_t start) {
  return str_slice(self, start, self.length);
}

// The byte at an offset, or NUL past the end.
static inline char str_at(Str self, size_t offset) {
  return offset < self.length ? self.data[offset] : (char)'\0';
}

bool str_starts_with(Str self, const char *prefix);
bool str_ends_with(Str self, const char *suffix);
Str str_trim(Str self);
// The offset of the first `needle`, or the length when there is none.
size_t str_find(Str self, const char *needle);
// Faster than that over a long text in which the needle's first byte is rare.
bool str_has_rare(Str self, const char *needle);
// Takes the first word off a list of them, separated by single spaces. Empty at the end of the
// list, and for a NULL one.
Str str_next_word(const char **words);
// Whether such a list has this word.
bool str_is_one_of(Str self, const char *words);
uint64_t str_hash(Str self);
uint64_t hash_combine(uint64_t hash, uint64_t value);

static inline bool char_is_digit(char c) {
  return c >= '0' && c <= '9';
}

static inline size_t after_digits(Str text, size_t at) {
  while (char_is_digit(str_at(text, at)))
    at++;
  return at;
}

static inline bool char_is_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

static inline bool char_is_word(char c) {
  return char_is_letter(c) || char_is_digit(c);
}

static inline bool char_is_line_end(char c) {
  return c == '\n' || c == '\r';
}

static inline bool char_is_space(char c) {
  return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline bool char_is_one_of(char c, const char *set) {
  return c && strchr(set, c);
}

// Byte offsets; the end is exclusive.
typedef struct {
  uint32_t start, end;
} Range;

static inline Range range_new(size_t start, size_t end) {
  return (Range){(uint32_t)start, (uint32_t)end};
}

static inline Range range_at(size_t offset) {
  return range_new(offset, offset);
}

static inline Range range_shift(Range self, size_t by) {
  return range_new(self.start + by, self.end + by);
}

// A cursor just after a range still counts as on it.
static inline bool range_touches(Range self, size_t offset) {
  return self.start <= offset && offset <= self.end;
}

static inline bool range_overlaps(Range a, Range b) {
  return a.start <= b.end && b.start <= a.end;
}

static inline size_t range_length(Range self) {
  return self.end - self.start;
}

static inline Str str_range(Str self, Range range) {
  return str_slice(self, range.start, range.end);
}

// "s" unless there is exactly one.
static inline const char *plural(size_t count) {
  return count == 1 ? "" : "s";
}
