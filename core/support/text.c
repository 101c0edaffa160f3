#include "support/text.h"

#include <stdio.h>

bool words_have(Words self, Str word) {
  VEC_EACH (each, &self)
    if (str_is(word, *each))
      return true;
  return false;
}

void text_free(Text *self) {
  vec_free(self);
}

void text_truncate(Text *self, size_t length) {
  self->count = length;
  if (self->items)
    self->items[length] = '\0';
}

void text_add_str(Text *self, Str str) {
  vec_reserve(self, str.length + 1);
  memory_copy(self->items + self->count, str.data, str.length);
  text_truncate(self, self->count + str.length);
}

void text_add(Text *self, const char *string) {
  text_add_str(self, str_from(string));
}

void text_add_repeated(Text *self, char c, size_t count) {
  vec_reserve(self, count + 1);
  memset(self->items + self->count, c, count);
  text_truncate(self, self->count + count);
}

void text_add_char(Text *self, char c) {
  text_add_repeated(self, c, 1);
}

void text_add_integer(Text *self, int64_t value) {
  char digits[24];
  size_t start = sizeof digits;
  uint64_t rest = value < 0 ? -(uint64_t)value : (uint64_t)value;
  do
    digits[--start] = (char)('0' + rest % 10);
  while (rest /= 10);
  if (value < 0)
    digits[--start] = '-';
  text_add_str(self, (Str){digits + start, sizeof digits - start});
}

void text_add_comma(Text *self, size_t index) {
  if (index)
    text_add(self, ", ");
}

void text_printf(Text *self, const char *format, ...) {
  for (size_t room = 128;;) {
    vec_reserve(self, room);
    va_list arguments;
    va_start(arguments, format);
    int written = vsnprintf(self->items + self->count, room, format, arguments);
    va_end(arguments);
    size_t length = (size_t)MAX(written, 0);
    if (length < room) {
      self->count += length;
      return;
    }
    room = length + 1;
  }
}

void text_replace(Text *self, Range range, Str replacement) {
  vec_reserve(self, replacement.length + 1);
  vec_splice(self, range.start, range_length(range), replacement.data, replacement.length);
  text_truncate(self, self->count);
}

const char *text_string(const Text *self) {
  return self->items ? self->items : "";
}

Str text_str(const Text *self) {
  return (Str){text_string(self), self->count};
}

const char *text_finish(Text *self, Arena *arena) {
  const char *string = arena_string(arena, text_str(self));
  text_free(self);
  return string;
}
