// UTF-8, read leniently: a byte that is not part of a valid sequence is a character of its own.
#pragma once

#include "support/text.h"

enum { UNICODE_REPLACEMENT = 0xFFFD };
#define UNICODE_BOM "\xEF\xBB\xBF"

// Decodes the character at `*offset`, and moves past it.
uint32_t unicode_next(Str text, size_t *offset);
// The columns that a character takes in a terminal.
size_t unicode_width(uint32_t character);
// Adds the text with each invalid byte and NUL replaced by U+FFFD, as JSON needs.
void unicode_add_valid(Text *out, Str text);
// The ASCII text that a character is easily mistaken for, or NULL.
const char *unicode_look_alike(uint32_t character);
// Says what is wrong with the stray character that starts the text.
const char *unicode_explain_stray(Arena *arena, Str text);
bool unicode_looks_like_utf16(Str text);
// Its start, of at most so many bytes, in whole characters.
Str unicode_prefix(Str text, size_t most);
size_t unicode_bom_length(Str text);
