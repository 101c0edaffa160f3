// A growable string that always ends in a NUL. A zeroed one is empty.
#pragma once

#include "support/arena.h"
#include "support/vec.h"

typedef Vec(char) Text;
typedef Vec(const char *) Words;

bool words_have(Words self, Str word);

void text_free(Text *self);
void text_add_str(Text *self, Str str);
void text_add(Text *self, const char *string);
void text_add_char(Text *self, char c);
void text_add_repeated(Text *self, char c, size_t count);
void text_add_integer(Text *self, int64_t value);
// Adds ", " unless `index` is that of a list's first entry.
void text_add_comma(Text *self, size_t index);
void text_printf(Text *self, const char *format, ...) PRINTF_LIKE(2, 3);
void text_replace(Text *self, Range range, Str replacement);
void text_truncate(Text *self, size_t length);

// Both are valid until the text changes.
const char *text_string(const Text *self);
Str text_str(const Text *self);

// Moves the contents into an arena, and leaves the text empty.
const char *text_finish(Text *self, Arena *arena);
