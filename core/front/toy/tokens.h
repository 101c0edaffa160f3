// Toy's tokens, for work that must not depend on the text being correct: finding where items start,
// explaining syntax errors, formatting, and completion.
#pragma once

#include "support/str.h"
#include "support/vec.h"

// Punctuation is a kind of its own: its character.
enum {
  TOY_END = 0,
  TOY_NAME = 256,
  TOY_NUMBER,
  TOY_COMMENT,
  TOY_DEF_WORD,
  TOY_STRUCT_WORD,
  TOY_VAR_WORD,
  TOY_RETURN_WORD,
  TOY_STRAY
};

typedef struct {
  int kind;
  Range range;
  bool starts_line;
} ToyToken;

typedef Vec(ToyToken) ToyTokens;

// The first token at or after the offset, comments included.
ToyToken toy_next_token(Str text, size_t offset);
// All tokens, and a TOY_END. The caller frees the list.
ToyTokens toy_tokens(Str text, bool with_comments);
// Whether the text can name a variable, function, struct or field.
bool toy_is_identifier(Str text);
