// `dense<...>`. Its numbers are read from the text, since they are one token when all is well.
#include "ir/text/read_number.h"
#include "ir/text/reader.h"
#include "support/number.h"

typedef struct {
  Reader *reader;
  Str text; // up to the closing `>`
  size_t at;
  const Type *type;
  Vec(Number) elements;
} Scanner;

static char peek(Scanner *self) {
  for (;; self->at++) {
    if (str_at(self->text, self->at) == '/' && str_at(self->text, self->at + 1) == '/')
      self->at = line_end_after(self->text, self->at);
    if (!char_is_space(str_at(self->text, self->at)))
      return str_at(self->text, self->at);
  }
}

static bool accept(Scanner *self, char c) {
  bool found = peek(self) == c;
  self->at += found;
  return found;
}

static void expected(Scanner *self, const char *what) {
  Range range = range_new(self->at, self->at + 1);
  char found = self->reader->text.data[self->at];
  if (found > ' ' && found <= '~')
    reader_fail(self->reader, CODE_SYNTAX, range, "expected %s, found '%c'", what, found);
  else
    reader_fail_at_stray(self->reader, range);
}

static void scan_number(Scanner *self) {
  bool is_negative = accept(self, '-');
  peek(self);
  size_t start = self->at;
  for (char c, last = 0; (c = str_at(self->text, self->at)); self->at++, last = c)
    if (!char_is_word(c) && c != '.' && !((c == '-' || c == '+') && (last | ' ') == 'e'))
      break;
  if (self->at == start) {
    expected(self, "a number");
    return;
  }
  Number number = {0};
  Str text = str_slice(self->text, start, self->at);
  const char *fault = number_from_text(text, is_negative, self->type->element, &number);
  if (self->reader->is_exact && self->type->element->kind == TYPE_FLOAT &&
      number_length(text) == text.length && number_parse_unsigned(text, &(uint64_t){0}))
    fault = "needs a point";
  if (fault)
    reader_fail(self->reader, CODE_LITERAL, range_new(start, self->at), "'%.*s' %s in %s",
                STR_ARG(text), fault, self->type->name);
  vec_push(&self->elements, number);
}

static void scan_row(Scanner *self, size_t level) {
  char next = peek(self);
  size_t start = self->at, count = 0;
  if (level < self->type->rank ? char_is_word(next) || next == '-' : next == '[') {
    reader_fail(self->reader, CODE_LITERAL, range_new(self->at, self->at + 1),
                "this literal must nest %zu deep, to have the shape of %s", self->type->rank,
                self->type->name);
    return;
  }
  if (level == self->type->rank) {
    scan_number(self);
    return;
  }
  if (!accept(self, '['))
    expected(self, "'['");
  for (; !self->reader->failed && !accept(self, ']'); count++) {
    if (count && !accept(self, ','))
      expected(self, "',' or ']'");
    else
      scan_row(self, level + 1);
  }
  if ((int64_t)count != self->type->dims[level])
    reader_fail(self->reader, CODE_LITERAL, range_new(start, self->at),
                "this list has %zu entr%s, but the shape of %s needs %lld", count,
                count == 1 ? "y" : "ies", self->type->name, (long long)self->type->dims[level]);
}

// "0x0000803F": each element's bytes, the least significant first.
static void scan_bytes(Scanner *self) {
  size_t start = self->at, size = (size_t)type_byte_size(self->type->element);
  if (!str_starts_with(str_after(self->text, start), "\"0x"))
    reader_fail(self->reader, CODE_LITERAL, range_new(start, start + 1),
                "expected a string of hexadecimal digits that starts with '0x'");
  self->at += strlen("\"0x");
  while (str_at(self->text, self->at) != '"' && size && self->at + size * 2 < self->text.length) {
    uint64_t bits = 0, byte;
    for (size_t i = 0; i < size; i++, self->at += 2) {
      const char digits[] = {'0', 'x', self->text.data[self->at], self->text.data[self->at + 1]};
      if (!number_parse_unsigned((Str){digits, sizeof digits}, &byte))
        reader_fail(self->reader, CODE_SYNTAX, range_new(self->at, self->at + 2),
                    "expected two hexadecimal digits");
      bits |= byte << (8 * i);
    }
    vec_push(&self->elements, number_from_bits(self->type->element, bits));
  }
  int64_t count = (int64_t)self->elements.count;
  if (!accept(self, '"') || (count != 1 && count != type_element_count(self->type)))
    reader_fail(self->reader, CODE_LITERAL, range_new(start, start + 1),
                "this string does not have the bytes of %s", self->type->name);
}

static const Attr *scan(Reader *reader, Range body, const Type *type) {
  Scanner self = {reader, str_slice(reader->text, 0, body.end), body.start, type, {0}};
  if (peek(&self) == '"')
    scan_bytes(&self);
  else if (peek(&self) == '[')
    scan_row(&self, 0);
  else if (self.at < body.end || type_element_count(type))
    scan_number(&self);
  peek(&self);
  if (self.at < body.end)
    expected(&self, "'>'");
  Arena *arena = reader->builder.arena;
  size_t count = type_element_count(type) ? self.elements.count : 0;
  const Attr *dense =
      reader->failed
          ? attr_unit()
          : attr_dense(arena, type, ARENA_COPY(arena, self.elements.items, count), count);
  vec_free(&self.elements);
  return dense;
}

// Moves past the tokens of the literal, and returns what lies between its angle brackets.
static Range take_body(Reader *self) {
  bool is_one_token = reader_at(self, TOKEN_DENSE);
  Range first = reader_advance(self);
  if (is_one_token)
    return range_new(first.start + strlen("dense<"), first.end - 1);
  reader_expect(self, '<');
  size_t start = reader_previous_end(self);
  while (reader_at(self, TOKEN_NUMBER) || reader_at(self, TOKEN_STRING) ||
         reader_at_word(self, "true") || reader_at_word(self, "false") ||
         (!self->failed && reader_peek(self, 0)->kind < TOKEN_VALUE &&
          char_is_one_of((char)reader_peek(self, 0)->kind, "[](),-+.")))
    reader_advance(self);
  size_t end = reader_peek(self, 0)->range.start;
  if (!reader_accept(self, '>'))
    reader_expected(self, "a number, ',', ']' or '>'");
  return range_new(start, MAX(start, end));
}

const Attr *read_dense(Reader *self, const Type *type) {
  Range body = take_body(self);
  if (!type) {
    reader_expect(self, ':');
    size_t start = reader_peek(self, 0)->range.start;
    type = read_type(self);
    if (!type_is_static(type) && type->kind != TYPE_OPAQUE)
      reader_fail(self, CODE_LITERAL, range_new(start, reader_previous_end(self)),
                  "a dense value needs a tensor or vector type of static shape, not %s",
                  type->name);
  }
  if (self->failed)
    return attr_unit();
  Str text = str_range(self->text, body);
  const Type *element = type_scalar(type);
  bool is_packed = memchr(text.data, '"', text.length) && element->width % 8;
  if (type_is_static(type) && type_is_number(element) && number_holds(element) && !is_packed)
    return scan(self, body, type);

  // It is printed on one line, so its comments must go.
  Text spelling = {0};
  text_add(&spelling, "dense<");
  size_t at = 0;
  for (Token token; (token = lex_mlir_token(text, at)).kind; at = token.range.end)
    text_printf(&spelling, "%s%.*s", at && token.range.start > at ? " " : "",
                STR_ARG(str_range(text, token.range)));
  text_printf(&spelling, "> : %s", type->name);
  Arena *arena = self->builder.arena;
  Attr attr = {ATTR_OPAQUE, type, .string = str_from(text_finish(&spelling, arena))};
  return ARENA_COPY(arena, &attr, 1);
}
