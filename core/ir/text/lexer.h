// MLIR's tokens. Any bytes have some, so that errors are left to the reader.
#pragma once

#include "support/str.h"
#include "support/vec.h"

// Punctuation is a kind of its own: its character. So is a string that is not closed.
enum {
  TOKEN_END = 0,
  TOKEN_VALUE = 256,
  TOKEN_SYMBOL,
  TOKEN_LABEL,
  TOKEN_ATTRIBUTE_NAME,
  TOKEN_TYPE_NAME,
  TOKEN_DENSE, // all of a `dense<...>` that holds only numbers
  TOKEN_WORD,
  TOKEN_DIMENSIONS, // the `2x?x` of `memref<2x?xf32>`
  TOKEN_NUMBER,
  TOKEN_STRING,
  TOKEN_ARROW,
  TOKEN_STRAY, // a character that MLIR has no use for
};

typedef struct {
  int kind;
  Range range;
} Token;

typedef struct {
  Vec(Token) list;  // ends with TOKEN_END
  bool is_too_deep; // then that is the only token
  // The first bracket without a partner, or the one that is too deep; empty when all is well.
  Range offender;
} Tokens;

// The caller frees the list.
Tokens lex_mlir(Str text);
// The first token at or after an offset.
Token lex_mlir_token(Str text, size_t at);
