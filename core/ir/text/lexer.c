#include "ir/text/lexer.h"

#include "support/limits.h"
#include "support/source.h"

// letter (letter | digit | '$' | '.')*
static size_t after_name(Str text, size_t at) {
  if (!char_is_letter(str_at(text, at)))
    return at;
  for (char c; char_is_word(c = str_at(text, at)) || c == '$' || c == '.';)
    at++;
  return at;
}

// The name of a value or block: digits, or a name that may also hold '-'.
static size_t after_suffix(Str text, size_t at) {
  if (char_is_digit(str_at(text, at)))
    return after_digits(text, at);
  for (char c; char_is_word(c = str_at(text, at)) || c == '$' || c == '.' || c == '-';)
    at++;
  return at;
}

static Token lex_string(Str text, size_t start) {
  size_t at = start + 1;
  for (; at < text.length && !char_is_line_end(text.data[at]); at++) {
    if (text.data[at] == '"')
      return (Token){TOKEN_STRING, range_new(start, at + 1)};
    at += text.data[at] == '\\' && at + 1 < text.length && !char_is_line_end(text.data[at + 1]);
  }
  return (Token){'"', range_new(start, at)};
}

// ((digits | '?' | '*') 'x')*
static size_t after_dimensions(Str text, size_t at) {
  for (;;) {
    size_t end = char_is_one_of(str_at(text, at), "?*") ? at + 1 : after_digits(text, at);
    if (end == at || str_at(text, end) != 'x')
      return at;
    at = end + 1;
  }
}

static bool is_hexadecimal(char c) {
  return char_is_digit(c) || ((c | ' ') >= 'a' && (c | ' ') <= 'f');
}

static size_t after_number(Str text, size_t at) {
  if (text.data[at] == '0' && str_at(text, at + 1) == 'x' && is_hexadecimal(str_at(text, at + 2))) {
    for (at += 2; is_hexadecimal(str_at(text, at));)
      at++;
    return at;
  }
  at = after_digits(text, at);
  if (str_at(text, at) == '.')
    at = after_digits(text, at + 1);
  size_t exponent = at + 1 + char_is_one_of(str_at(text, at + 1), "+-");
  return (str_at(text, at) | ' ') == 'e' && char_is_digit(str_at(text, exponent))
             ? after_digits(text, exponent)
             : at;
}

// A literal is one token, typos and all, since a token for each number would make large ones slow.
// It is lexed piece by piece if it holds a comment, a string, or what must be the rest of the op.
static Token lex_word(Str text, size_t start) {
  size_t end = after_name(text, start);
  while (text.data[end - 1] == '.')
    end--;
  if (str_at(text, end) != '<' || !str_is(str_slice(text, start, end), "dense"))
    return (Token){TOKEN_WORD, range_new(start, end)};
  static const bool STOPS[256] = {['<'] = true, ['>'] = true, ['{'] = true,
                                  ['}'] = true, ['"'] = true, ['/'] = true,
                                  [':'] = true, ['='] = true, ['%'] = true};
  size_t close = end + 1;
  while (close < text.length && !STOPS[(unsigned char)text.data[close]])
    close++;
  return str_at(text, close) == '>' ? (Token){TOKEN_DENSE, range_new(start, close + 1)}
                                    : (Token){TOKEN_WORD, range_new(start, end)};
}

// A sigil with no name after it is punctuation.
static Token named(int kind, Str text, size_t start, size_t end) {
  return (Token){end > start + 1 ? kind : text.data[start], range_new(start, end)};
}

static Token lex_value(Str text, size_t start) {
  size_t end = after_suffix(text, start + 1);
  if (end > start + 1 && str_at(text, end) == '#' && char_is_digit(str_at(text, end + 1)))
    end = after_digits(text, end + 1);
  return named(TOKEN_VALUE, text, start, end);
}

static Token lex_symbol(Str text, size_t start) {
  Token quoted = str_at(text, start + 1) == '"' ? lex_string(text, start + 1) : (Token){0};
  return named(TOKEN_SYMBOL, text, start,
               quoted.kind == TOKEN_STRING ? quoted.range.end : after_name(text, start + 1));
}

static Token lex_size(Str text, size_t start) {
  size_t dimensions = after_dimensions(text, start);
  size_t number = char_is_digit(text.data[start]) ? after_number(text, start) : start + 1;
  if (dimensions >= number)
    return (Token){TOKEN_DIMENSIONS, range_new(start, dimensions)};
  return (Token){char_is_digit(text.data[start]) ? TOKEN_NUMBER : text.data[start],
                 range_new(start, number)};
}

Token lex_mlir_token(Str text, size_t at) {
  for (;; at++) {
    if (str_at(text, at) == '/' && str_at(text, at + 1) == '/')
      at = line_end_after(text, at);
    if (at >= text.length)
      return (Token){TOKEN_END, range_at(text.length)};
    if (!char_is_space(text.data[at]))
      break;
  }
  char c = text.data[at];
  if (char_is_letter(c))
    return lex_word(text, at);
  if (char_is_digit(c) || c == '?' || c == '*')
    return lex_size(text, at);
  switch (c) {
  case '%':
    return lex_value(text, at);
  case '@':
    return lex_symbol(text, at);
  case '^':
    return named(TOKEN_LABEL, text, at, after_suffix(text, at + 1));
  case '#':
    return named(TOKEN_ATTRIBUTE_NAME, text, at, after_name(text, at + 1));
  case '!':
    return named(TOKEN_TYPE_NAME, text, at, after_name(text, at + 1));
  case '"':
    return lex_string(text, at);
  default:
    if (c == '-' && str_at(text, at + 1) == '>')
      return (Token){TOKEN_ARROW, range_new(at, at + 2)};
    return (Token){c > ' ' && c <= '~' ? c : TOKEN_STRAY, range_new(at, at + 1)};
  }
}

// The reader applies the limit on nesting, and this leaves it room: a region in the generic form
// takes two brackets, and the attributes inside it may nest as deep again.
typedef struct {
  Str text;
  uint32_t open[4 * LIMIT_NESTING];
  size_t depth;
  Balance found;
} Brackets;

static char closer_of(char c) {
  return (char)(c == '(' ? ')' : c == '[' ? ']' : c == '{' ? '}' : '\0');
}

static void blame(Brackets *self, size_t at) {
  self->found.offender = range_new(at, at + 1);
}

static void match_bracket(Brackets *self, char c, size_t at) {
  bool closes = c == ')' || c == ']' || c == '}';
  if ((!closes && !closer_of(c)) || range_length(self->found.offender))
    return;
  size_t last = self->depth ? self->open[self->depth - 1] : at;
  if (!closes && self->depth < COUNT_OF(self->open)) {
    self->open[self->depth++] = (uint32_t)at;
  } else if (closes && self->depth && closer_of(self->text.data[last]) == c) {
    self->depth--;
  } else {
    self->found.is_too_deep = !closes;
    blame(self, c == '}' ? last : at); // which may be far from the bracket that was left open
  }
}

Balance tokens_balance(const Tokens *self, Str text) {
  Brackets brackets;
  brackets.text = text;
  brackets.depth = 0;
  brackets.found = (Balance){0};
  ptrdiff_t braces = 0;
  VEC_EACH (token, self) {
    braces += (token->kind == '{') - (token->kind == '}');
    if (token->kind < TOKEN_VALUE)
      match_bracket(&brackets, (char)token->kind, token->range.start);
    for (size_t at = token->range.start; token->kind == TOKEN_DENSE && at < token->range.end; at++)
      match_bracket(&brackets, text.data[at], at);
  }
  if (brackets.depth && !range_length(brackets.found.offender))
    blame(&brackets, brackets.open[brackets.depth - 1]);
  brackets.found.lacks_brace = braces != 0;
  return brackets.found;
}

void lex_mlir(Tokens *tokens, Str text, Range range) {
  for (Token token = lex_mlir_token(text, range.start);
       token.kind != TOKEN_END && token.range.start < range.end;
       token = lex_mlir_token(text, token.range.end))
    vec_push(tokens, token);
}

void tokens_finish(Tokens *self) {
  size_t end = self->count ? vec_last(self)->range.end : 0;
  vec_push(self, (Token){TOKEN_END, range_at(end)});
}
