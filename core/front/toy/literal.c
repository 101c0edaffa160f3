#include "front/toy/syntax.h"
#include "front/toy/tokens.h"
#include "support/number.h"

#include <math.h>

typedef struct {
  ToySyntax *syntax;
  Str text;
  ToyToken token;
  Vec(Number) elements;
  // The shape is that of the first row at each level; `rank` is 0 until a number fixes it.
  size_t rank;
  int64_t dims[LIMIT_RANK];
  Range first_rows[LIMIT_RANK];
  Str names[LIMIT_RANK];
  bool has_names;
} Scanner;

Shape literal_shape(const Literal *self) {
  return type_shape(&(Type){.rank = self->rank, .dims = self->dims});
}

static Range advance(Scanner *self) {
  Range taken = self->token.range;
  do
    self->token = toy_next_token(self->text, self->token.range.end);
  while (self->token.kind == TOY_COMMENT);
  return taken;
}

static Scanner scanner_new(ToySyntax *syntax, Str text, Range range) {
  Scanner self = {.syntax = syntax,
                  .text = str_slice(text, 0, range.end),
                  .token.range = range_at(range.start)};
  advance(&self);
  return self;
}

static bool scan_number(Scanner *self) {
  bool is_negative = self->token.kind == '-';
  if (self->token.kind != TOY_NUMBER)
    advance(self);
  Range range = advance(self);
  double size = number_parse(str_range(self->text, range));
  vec_push(&self->elements, (Number){.real = is_negative ? -size : size});
  if (isinf(size))
    diagnostics_add(&self->syntax->diagnostics, CODE_LITERAL, range,
                    "this number is too large for an f64");
  return !isinf(size);
}

static bool scan_row(Scanner *self, size_t level) {
  Diagnostics *diagnostics = &self->syntax->diagnostics;
  bool is_row = self->token.kind == '[';
  if (self->elements.count && is_row != (level < self->rank)) {
    diagnostics_add(diagnostics, CODE_LITERAL, self->token.range,
                    "ragged literal: expected %s here, like the entries before it",
                    is_row ? "a number" : "a row in '[...]'");
    return false;
  }
  if (!is_row) {
    self->rank = level;
    return scan_number(self);
  }
  if (level == LIMIT_RANK) {
    diagnostics_add(diagnostics, CODE_LIMIT, self->token.range,
                    "this literal is past the limit of rank %d", LIMIT_RANK);
    return false;
  }
  Range range = advance(self);
  int64_t count = 0;
  for (; self->token.kind != ']'; count++) {
    if (!scan_row(self, level + 1))
      return false;
    if (self->token.kind == ',')
      advance(self);
  }
  range.end = advance(self).end;
  if (!count) {
    diagnostics_add(diagnostics, CODE_LITERAL, range,
                    "empty literal: a tensor needs at least one number");
  } else if (!self->dims[level]) {
    self->dims[level] = count;
    self->first_rows[level] = range;
  } else if (count != self->dims[level]) {
    Diagnostic *error =
        diagnostics_add(diagnostics, CODE_LITERAL, range,
                        "ragged literal: this row has %lld entr%s, but the first has %lld",
                        (long long)count, count == 1 ? "y" : "ies", (long long)self->dims[level]);
    diagnostics_note(diagnostics, error, self->first_rows[level], "the first row");
  }
  return count && count == self->dims[level];
}

static const Literal *finish(Scanner *self, bool is_valid) {
  Arena *arena = &self->syntax->arena;
  Literal *literal = is_valid ? ARENA_NEW(arena, Literal) : NULL;
  if (literal)
    *literal = (Literal){self->rank, ARENA_COPY(arena, self->dims, self->rank),
                         ARENA_COPY(arena, self->elements.items, self->elements.count),
                         self->has_names ? ARENA_COPY(arena, self->names, self->rank) : NULL};
  vec_free(&self->elements);
  return literal;
}

const Literal *toy_read_literal(ToySyntax *syntax, Str text, Range range) {
  Scanner self = scanner_new(syntax, text, range);
  return finish(&self, scan_row(&self, 0));
}

const Literal *toy_read_shape(ToySyntax *syntax, Str text, Range range) {
  Scanner self = scanner_new(syntax, text, range);
  Diagnostics *diagnostics = &syntax->diagnostics;
  double elements = 1;
  for (; self.token.kind != TOY_END; advance(&self)) {
    Str digits = str_range(text, self.token.range);
    if (char_is_one_of(digits.data[0], "<,>"))
      continue;
    bool is_name = self.token.kind == TOY_NAME;
    double size = is_name ? 1 : self.token.kind == TOY_NUMBER ? number_parse(digits) : 0;
    elements *= size;
    if (size < 1 || size > floor(size))
      diagnostics_add(diagnostics, CODE_LITERAL, self.token.range,
                      "a dimension must be a positive whole number, not %.*s", STR_ARG(digits));
    else if (self.rank == LIMIT_RANK)
      diagnostics_add(diagnostics, CODE_LIMIT, range, "this shape is past the limit of rank %d",
                      LIMIT_RANK);
    else if (elements > (double)LIMIT_ELEMENTS)
      diagnostics_add(diagnostics, CODE_LIMIT, range,
                      "this shape is past the limit of 2^31 elements");
    else {
      self.has_names |= is_name;
      self.names[self.rank] = is_name ? arena_str(&syntax->arena, digits) : (Str){0};
      self.dims[self.rank++] = (int64_t)size;
      continue;
    }
    return NULL;
  }
  return finish(&self, true);
}
