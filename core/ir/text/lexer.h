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

typedef Vec(Token) Tokens;

typedef struct {
  Range offender; // the first bracket without a partner, or the one that is too deep; else empty
  bool is_too_deep;
  bool lacks_brace; // there are more of one kind than of the other
} Balance;

// Adds the tokens that start in the range, and no TOKEN_END.
void lex_mlir(Tokens *tokens, Str text, Range range);
// Ends a list that the reader is to be given.
void tokens_finish(Tokens *self);
Balance tokens_balance(const Tokens *self, Str text);
// The first token at or after an offset.
Token lex_mlir_token(Str text, size_t at);
