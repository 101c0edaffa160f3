#include "front/toy/tokens.h"

#include "support/number.h"
#include "support/source.h"
#include "support/unicode.h"

static int word_kind(Str word) {
  return word.length > strlen("return") ? TOY_NAME
         : str_is(word, "var")          ? TOY_VAR_WORD
         : str_is(word, "def")          ? TOY_DEF_WORD
         : str_is(word, "return")       ? TOY_RETURN_WORD
         : str_is(word, "struct")       ? TOY_STRUCT_WORD
                                        : TOY_NAME;
}

ToyToken toy_next_token(Str text, size_t offset) {
  ToyToken token = {.starts_line = offset == 0};
  for (; char_is_space(str_at(text, offset)); offset++)
    token.starts_line |= char_is_line_end(text.data[offset]);
  size_t end = offset;
  char c = str_at(text, offset);
  if (offset >= text.length) {
    token.kind = TOY_END;
  } else if (c == '#') {
    token.kind = TOY_COMMENT;
    end = line_end_after(text, offset);
  } else if (char_is_letter(c)) {
    while (char_is_word(str_at(text, end)))
      end++;
    token.kind = word_kind(str_slice(text, offset, end));
  } else if (char_is_digit(c) || (c == '.' && char_is_digit(str_at(text, offset + 1)))) {
    token.kind = TOY_NUMBER;
    end += number_length(str_after(text, offset));
  } else {
    token.kind = c > ' ' && c <= '~' ? c : TOY_STRAY;
    unicode_next(text, &end);
  }
  token.range = range_new(offset, end);
  return token;
}

ToyTokens toy_tokens(Str text, bool with_comments) {
  ToyTokens tokens = {0};
  for (size_t at = 0;;) {
    ToyToken token = toy_next_token(text, at);
    at = token.range.end;
    if (with_comments || token.kind != TOY_COMMENT)
      vec_push(&tokens, token);
    if (token.kind == TOY_END)
      return tokens;
  }
}

bool toy_is_identifier(Str text) {
  ToyToken token = toy_next_token(text, 0);
  return token.kind == TOY_NAME && range_length(token.range) == text.length;
}
