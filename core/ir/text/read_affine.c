#include "ir/text/reader.h"

// The inputs of the map: names that it declares, or values that it meets.
typedef struct {
  Reader *reader;
  Draft *draft; // NULL when the inputs are names
  Map names;
  Vec(Operand) values[2]; // dimensions, then symbols
  Vec(const AffineExpr *) results;
} MapReader;

static Arena *arena_of(const MapReader *self) {
  return self->reader->builder.arena;
}

static const AffineExpr *constant(const MapReader *self, int64_t value) {
  return affine_leaf(arena_of(self), AFFINE_CONSTANT, value);
}

static const AffineExpr *combine(MapReader *self, AffineKind kind, const AffineExpr *left,
                                 const AffineExpr *right, Range range) {
  if (MAX(left->depth, right->depth) >= LIMIT_NESTING)
    reader_fail(self->reader, CODE_LIMIT, range,
                "this expression nests deeper than the limit of %d levels", LIMIT_NESTING);
  else if (kind != AFFINE_ADD && affine_expr_has_dimension(right) &&
           (kind != AFFINE_MULTIPLY || affine_expr_has_dimension(left)))
    reader_fail(self->reader, CODE_INVALID_IR, range,
                "this is not affine: the right side must be a constant or a symbol");
  return self->reader->failed ? left : affine_binary(arena_of(self), kind, left, right);
}

static const AffineExpr *negate(MapReader *self, const AffineExpr *expr, Range range) {
  return combine(self, AFFINE_MULTIPLY, expr, constant(self, -1), range);
}

static const AffineExpr *read_value(MapReader *self, AffineKind kind) {
  size_t count = self->draft->operands.count;
  read_operand(self->reader, self->draft);
  if (self->draft->operands.count == count)
    return constant(self, 0);
  Operand operand = vec_pop(&self->draft->operands);
  __typeof__(self->values[0]) *values = &self->values[kind == AFFINE_SYMBOL];
  size_t position = 0;
  while (position < values->count && values->items[position].value != operand.value)
    position++;
  if (position == values->count)
    vec_push(values, operand);
  return affine_leaf(arena_of(self), kind, (int64_t)position);
}

static const AffineExpr *read_sum(MapReader *self);
static const AffineExpr *read_factor(MapReader *self);

// factor: '-' factor | '(' sum ')' | integer | name | value | 'symbol' '(' value ')'
static const AffineExpr *read_any_factor(MapReader *self) {
  Reader *reader = self->reader;
  Range range = reader_peek(reader, 0)->range;
  if (reader_accept(reader, '-'))
    return negate(self, read_factor(self), range);
  if (reader_at(reader, TOKEN_NUMBER))
    return constant(self, read_integer(reader));
  if (self->draft && reader_at(reader, TOKEN_VALUE))
    return read_value(self, AFFINE_DIM);
  bool is_symbol = self->draft && reader_accept_word(reader, "symbol");
  if (reader_accept(reader, '(')) {
    const AffineExpr *inner = is_symbol ? read_value(self, AFFINE_SYMBOL) : read_sum(self);
    reader_expect(reader, ')');
    return inner;
  }
  const AffineExpr *named = map_get(&self->names, reader_text(reader));
  if (!named)
    reader_expected(reader, self->draft ? "a value or an integer"
                                        : "an integer, or a dimension or symbol of this map");
  reader_advance(reader);
  return named ? named : constant(self, 0);
}

static const AffineExpr *read_factor(MapReader *self) {
  const AffineExpr *factor = reader_enter(self->reader) ? read_any_factor(self) : constant(self, 0);
  self->reader->depth--;
  return factor;
}

// product: factor (('*' | 'mod' | 'floordiv' | 'ceildiv') factor)*
static const AffineExpr *read_product(MapReader *self) {
  Reader *reader = self->reader;
  for (const AffineExpr *product = read_factor(self);;) {
    AffineKind kind = reader_at(reader, '*')               ? AFFINE_MULTIPLY
                      : reader_at_word(reader, "mod")      ? AFFINE_MOD
                      : reader_at_word(reader, "floordiv") ? AFFINE_FLOORDIV
                      : reader_at_word(reader, "ceildiv")  ? AFFINE_CEILDIV
                                                           : AFFINE_ADD;
    if (kind == AFFINE_ADD)
      return product;
    Range range = reader_advance(reader);
    product = combine(self, kind, product, read_factor(self), range);
  }
}

// sum: product (('+' | '-') product)*
static const AffineExpr *read_sum(MapReader *self) {
  const AffineExpr *sum = read_product(self);
  while (reader_at(self->reader, '+') || reader_at(self->reader, '-')) {
    bool subtracts = reader_at(self->reader, '-');
    Range range = reader_advance(self->reader);
    const AffineExpr *term = read_product(self);
    sum = combine(self, AFFINE_ADD, sum, subtracts ? negate(self, term, range) : term, range);
  }
  return sum;
}

// constraint: sum ('>=' | '<=' | '==') sum
static const AffineExpr *read_constraint(MapReader *self, bool *is_equality) {
  Reader *reader = self->reader;
  const AffineExpr *left = read_sum(self);
  bool is_less = reader_at(reader, '<');
  *is_equality = reader_at(reader, '=');
  if (!is_less && !*is_equality && !reader_at(reader, '>'))
    reader_expected(reader, "'>=', '<=' or '=='");
  Range range = reader_advance(reader);
  reader_expect(reader, '=');
  const AffineExpr *right = read_sum(self);
  return combine(self, AFFINE_ADD, is_less ? right : left,
                 negate(self, is_less ? left : right, range), range);
}

static size_t read_names(MapReader *self, AffineKind kind, int close) {
  size_t count = 0;
  for (; reader_list_continues(self->reader, count, close); count++) {
    Str name = reader_text(self->reader);
    if (!reader_at(self->reader, TOKEN_WORD) || map_get(&self->names, name))
      reader_expected(self->reader, "a new name");
    map_put(&self->names, name, affine_leaf(arena_of(self), kind, (int64_t)count));
    reader_advance(self->reader);
  }
  return count;
}

static AffineMap *finish(MapReader *self, size_t dims, size_t symbols) {
  AffineMap *map = affine_map_new(arena_of(self), dims, symbols, self->results.count);
  memory_copy(map->results, self->results.items, self->results.count * sizeof(AffineExpr *));
  map_free(&self->names);
  vec_free(&self->values[0]);
  vec_free(&self->values[1]);
  vec_free(&self->results);
  return map;
}

const AffineMap *read_affine_map(Reader *reader, bool is_set) {
  MapReader self = {.reader = reader};
  reader_expect(reader, '<');
  reader_expect(reader, '(');
  size_t dims = read_names(&self, AFFINE_DIM, ')');
  size_t symbols = reader_accept(reader, '[') ? read_names(&self, AFFINE_SYMBOL, ']') : 0;
  reader_expect(reader, is_set ? ':' : TOKEN_ARROW);
  reader_expect(reader, '(');
  Vec(bool) equalities = {0};
  while (reader_list_continues(reader, self.results.count, ')')) {
    bool is_equality = false;
    const AffineExpr *result = is_set ? read_constraint(&self, &is_equality) : read_sum(&self);
    vec_push(&self.results, result);
    vec_push(&equalities, is_equality);
  }
  reader_expect(reader, '>');
  AffineMap *map = finish(&self, dims, symbols);
  if (is_set)
    map->is_equality = ARENA_COPY(reader->builder.arena, equalities.items, equalities.count);
  vec_free(&equalities);
  return map;
}

// Returns how many.
static size_t read_sums(MapReader *self, int close) {
  size_t count = 0;
  for (; reader_list_continues(self->reader, count, close); count++) {
    const AffineExpr *result = read_sum(self);
    vec_push(&self->results, result);
  }
  return count;
}

static const AffineMap *finish_on_operands(MapReader *self) {
  for (size_t i = 0; i < COUNT_OF(self->values); i++) {
    VEC_EACH (operand, &self->values[i]) {
      draft_add_operand(self->draft, operand->value, operand->range);
      draft_type_operand(self->reader, self->draft, self->draft->operands.count - 1,
                         type_index(self->reader->builder.context));
    }
  }
  return finish(self, self->values[0].count, self->values[1].count);
}

const AffineMap *read_affine_operands(Reader *reader, Draft *draft, int close) {
  MapReader self = {.reader = reader, .draft = draft};
  read_sums(&self, close);
  return finish_on_operands(&self);
}

const AffineMap *read_affine_groups(Reader *reader, Draft *draft, const char *word,
                                    const Attr **sizes) {
  MapReader self = {.reader = reader, .draft = draft};
  Vec(Number) counts = {0};
  while (reader_list_continues(reader, counts.count, ')')) {
    Number count = {1};
    if (reader_accept_word(reader, word)) {
      reader_expect(reader, '(');
      count.integer = (int64_t)read_sums(&self, ')');
    } else {
      const AffineExpr *result = read_sum(&self);
      vec_push(&self.results, result);
    }
    arena_push(reader->builder.arena, &counts, count);
  }
  Context *context = reader->builder.context;
  *sizes = attr_dense(
      reader->builder.arena,
      type_shaped(context, TYPE_TENSOR, SHAPE((int64_t)counts.count), type_integer(context, 32)),
      counts.items, counts.count);
  return finish_on_operands(&self);
}
