#include "ir/text/reader.h"
#include "ir/type_spelling.h"
#include "support/number.h"

enum { WIDEST_INTEGER = (1 << 24) - 1 };

static const Type *unknown(Reader *self) {
  return type_unknown(self->builder.context);
}

static const Type *finish(Reader *self, Type description, size_t start) {
  if (self->failed)
    return unknown(self);
  const Type *type = type_get(self->builder.context, description);
  Range range = range_new(start, reader_previous_end(self));
  if (type->depth > LIMIT_NESTING + 1)
    reader_fail(self, CODE_LIMIT, range, "this type nests deeper than the limit of %d levels",
                LIMIT_NESTING);
  return self->failed ? unknown(self) : type;
}

// i32, si8, ui64, f32, bf16, f8E4M3FN, index. NULL for any other word.
static const Type *number_type(Context *context, Str word) {
  if (str_is(word, "index"))
    return type_index(context);
  size_t start = 0, end;
  while (char_is_letter(str_at(word, start)))
    start++;
  for (end = start; char_is_digit(str_at(word, end));)
    end++;
  uint64_t width;
  Str prefix = str_slice(word, 0, start);
  char name[24] = {0};
  if (!number_parse_unsigned(str_slice(word, start, end), &width) || word.length >= sizeof name)
    return NULL;
  memcpy(name, word.data, word.length);
  Type type = {.kind = TYPE_INTEGER, .width = (unsigned)width, .name = name};
  if (str_is_one_of(prefix, "i si ui") && end == word.length && width <= WIDEST_INTEGER)
    return type_get(context, type);
  type.kind = TYPE_FLOAT;
  if (str_is_one_of(word, "f16 bf16 tf32 f32 f64 f80 f128") ||
      (str_is(prefix, "f") && width <= 8 && str_at(word, end) == 'E'))
    return type_get(context, type);
  return NULL;
}

bool reader_at_type(const Reader *self) {
  Str word = reader_text(self);
  return reader_at(self, TOKEN_TYPE_NAME) || reader_at(self, '(') ||
         (reader_at(self, TOKEN_WORD) &&
          (str_is_one_of(word, "tensor memref vector complex tuple none") ||
           number_type(self->builder.context, word)));
}

typedef const Type *TypeReader(Reader *self);

// The opening bracket has been read.
static Types read_list(Reader *self, int close, TypeReader *read_one, bool *is_variadic) {
  TypeList types = {0};
  size_t bytes = 0;
  while (reader_list_continues(self, types.count, close)) {
    if (is_variadic && reader_accept(self, '.')) {
      reader_expect(self, '.');
      reader_expect(self, '.');
      reader_expect(self, close);
      *is_variadic = true;
      break;
    }
    const Type *type = read_one(self);
    arena_push(self->builder.arena, &types, type);
    // The signature of a call may give attributes to its arguments. They are not kept.
    if (close == ')')
      read_attrs(self, &(Draft){.scratch = self->builder.arena});
    bytes += type->name_length;
    if (bytes > LIMIT_TYPE_BYTES)
      reader_fail(self, CODE_LIMIT, reader_peek(self, 0)->range,
                  "this type, spelled out, is past the limit of 1 MiB");
  }
  return TYPES_OF(types);
}

Types read_result_types(Reader *self) {
  if (reader_accept(self, '('))
    return read_list(self, ')', read_type, NULL);
  const Type *type = read_type(self);
  return (Types){ARENA_COPY(self->builder.arena, &type, 1), 1};
}

static int64_t read_size(Reader *self) {
  return reader_accept(self, '?') ? DYNAMIC : read_integer(self);
}

// Dimensions are read from the text, since `2x3xf32`, `2 x 3 x f32` and `0xf32` all lex
// differently. Returns where the element type starts.
static size_t read_dimensions(Reader *self, Type *type, Shape *shape) {
  size_t at = reader_peek(self, 0)->range.start;
  for (;;) {
    size_t end = at;
    while (char_is_digit(str_at(self->text, end)))
      end++;
    bool is_number = end > at;
    if (!is_number && !char_is_one_of(str_at(self->text, end++), "?*"))
      return at;
    Range range = range_new(at, end);
    uint64_t size = 0;
    if (is_number &&
        (!number_parse_unsigned(str_range(self->text, range), &size) || size > INT64_MAX))
      reader_fail(self, CODE_LIMIT, range, "this dimension is past the limit of 2^31 elements");
    else if (shape->rank == LIMIT_RANK)
      reader_fail(self, CODE_LIMIT, range, "this shape is past the limit of rank %d", LIMIT_RANK);
    else if (self->text.data[at] == '*' && !shape->rank && !type->is_unranked)
      type->is_unranked = true;
    else if (self->text.data[at] == '*' || type->is_unranked)
      reader_fail(self, CODE_SYNTAX, range, "expected '*' to stand alone, as in tensor<*xf64>");
    else
      shape->dims[shape->rank++] = is_number ? (int64_t)size : DYNAMIC;
    while (char_is_space(str_at(self->text, end)))
      end++;
    if (str_at(self->text, end) != 'x')
      reader_fail(self, CODE_SYNTAX, range, "expected 'x' after this dimension");
    if (self->failed)
      return at;
    for (at = end + 1; char_is_space(str_at(self->text, at));)
      at++;
  }
}

static const Type *read_element(Reader *self, size_t start) {
  while (!self->failed && !reader_at(self, TOKEN_END) && reader_peek(self, 0)->range.end <= start)
    reader_advance(self);
  Range token = reader_peek(self, 0)->range;
  if (self->failed || token.start >= start)
    return read_type(self);
  const Type *element = number_type(self->builder.context, str_slice(self->text, start, token.end));
  if (!element)
    reader_expected(self, "an element type");
  reader_advance(self);
  return element ? element : unknown(self);
}

static void read_stride_list(Reader *self, Type *type, Layout *layout) {
  size_t start = reader_peek(self, 0)->range.start, count = 0;
  reader_expect(self, '[');
  for (; reader_list_continues(self, count, ']'); count++)
    layout->strides[MIN(count, LIMIT_RANK - 1)] = read_size(self);
  type->strides = layout->strides;
  if (count != type->rank)
    reader_fail(self, CODE_INVALID_IR, range_new(start, reader_previous_end(self)),
                "expected %zu stride%s, one per dimension", type->rank, plural(type->rank));
}

static void read_offset(Reader *self, Type *type) {
  reader_expect_word(self, "offset");
  reader_expect(self, ':');
  type->offset = read_size(self);
}

// '<' strides (',' offset)? '>'
static void read_strides(Reader *self, Type *type, Layout *layout) {
  reader_expect(self, '<');
  read_stride_list(self, type, layout);
  if (reader_accept(self, ','))
    read_offset(self, type);
  reader_expect(self, '>');
}

// In 2020: `offset: 0, strides: [8, 1]`.
static void read_old_strides(Reader *self, Type *type, Layout *layout) {
  size_t start = reader_peek(self, 0)->range.start;
  read_offset(self, type);
  reader_expect(self, ',');
  reader_expect_word(self, "strides");
  reader_expect(self, ':');
  read_stride_list(self, type, layout);
  if (self->failed)
    return;
  Text today = {0};
  type_spell_strides(&today, type);
  reader_warn_old(self, range_new(start, reader_previous_end(self)), text_string(&today));
  text_free(&today);
}

static bool is_identity(const Attr *attr, size_t rank, Arena *arena) {
  return attr->kind == ATTR_AFFINE_MAP &&
         affine_map_equal(attr->map, affine_map_of_dims(arena, rank, NULL, rank));
}

static void read_layout(Reader *self, Type *type, Layout *layout) {
  Text extra = {0};
  while (reader_accept(self, ',')) {
    if (type->kind == TYPE_MEMREF && reader_accept_word(self, "strided")) {
      read_strides(self, type, layout);
      continue;
    }
    if (type->kind == TYPE_MEMREF && reader_at_word(self, "offset")) {
      read_old_strides(self, type, layout);
      continue;
    }
    const Attr *attr = read_attr(self);
    bool is_default_space = attr->kind == ATTR_INTEGER && attr->number.integer == 0;
    if (type->kind == TYPE_MEMREF &&
        (is_default_space || is_identity(attr, type->rank, self->builder.arena)))
      continue;
    text_add_comma(&extra, extra.count);
    if (attr->kind == ATTR_INTEGER)
      text_add_integer(&extra, attr->number.integer);
    else
      attr_print(&extra, attr);
  }
  type->extra = extra.count ? text_finish(&extra, self->builder.arena) : NULL;
}

static bool is_too_large(Shape shape) {
  for (size_t i = 0; i < shape.rank; i++)
    shape.dims[i] = MAX(shape.dims[i], 1);
  return shape_element_count(shape) > LIMIT_ELEMENTS;
}

// tensor<2x3xf64>, memref<?xf32, strided<[2]>>, vector<4xi32>
static const Type *read_shaped(Reader *self, TypeKind kind, size_t start) {
  Shape shape = {0};
  Layout layout = {0};
  Type type = {.kind = kind, .dims = shape.dims};
  reader_expect(self, '<');
  type.element = read_element(self, self->failed ? 0 : read_dimensions(self, &type, &shape));
  type.rank = shape.rank;
  read_layout(self, &type, &layout);
  reader_expect(self, '>');
  Range range = range_new(start, reader_previous_end(self));
  bool is_workspace = kind == TYPE_MEMREF && type.element->width == 8 && shape.rank == 1;
  if (is_too_large(shape) && !is_workspace)
    reader_fail(self, CODE_LIMIT, range, "this type is past the limit of 2^31 elements");
  else if (kind == TYPE_VECTOR && (!type_is_static(&type) || !type_element_count(&type)))
    reader_fail(self, CODE_INVALID_IR, range, "a vector's dimensions must be positive numbers");
  else if (type.element->kind == TYPE_TENSOR || type.element->kind == TYPE_FUNCTION ||
           (kind == TYPE_VECTOR && type_is_shaped(type.element)))
    reader_fail(self, CODE_INVALID_IR, range, "%s cannot be an element type", type.element->name);
  return finish(self, type, start);
}

static const Type *read_opaque(Reader *self, const char *prefix, Str name) {
  bool has_body = reader_at(self, '<');
  const char *spelling = arena_printf(self->builder.arena, "%s%.*s%s", prefix, STR_ARG(name),
                                      has_body ? read_angled(self) : "");
  return self->failed ? unknown(self) : type_opaque(self->builder.context, str_from(spelling));
}

static const Type *read_llvm_type(Reader *self, Str name, size_t start);

static const Type *read_llvm_member(Reader *self) {
  Str word = reader_text(self);
  if (!reader_at(self, TOKEN_WORD) || !str_is_one_of(word, "ptr struct array func void"))
    return read_type(self);
  size_t start = reader_advance(self).start;
  const Type *type = reader_enter(self) ? read_llvm_type(self, word, start) : unknown(self);
  self->depth--;
  return type;
}

static const Type *read_llvm_type(Reader *self, Str name, size_t start) {
  if (str_is(name, "ptr") && !reader_at(self, '<'))
    return type_pointer(self->builder.context);
  bool is_struct = str_is(name, "struct") && reader_peek(self, 1)->kind == '(';
  if (!is_struct && !str_is_one_of(name, "array func"))
    return read_opaque(self, "!llvm.", name);

  Shape shape = {0};
  Type type = {.kind = is_struct ? TYPE_LLVM_STRUCT : TYPE_LLVM_FUNCTION, .dims = shape.dims};
  const Type *result = NULL;
  reader_expect(self, '<');
  if (str_is(name, "array")) {
    size_t element = self->failed ? 0 : read_dimensions(self, &type, &shape);
    if (shape.rank != 1 || shape.dims[0] == DYNAMIC)
      reader_expected(self, "a length, as in !llvm.array<4 x i8>");
    while (!self->failed && !reader_at(self, TOKEN_END) &&
           reader_peek(self, 0)->range.end <= element)
      reader_advance(self);
    bool is_whole_token = reader_peek(self, 0)->range.start >= element;
    type = (Type){.kind = TYPE_LLVM_ARRAY, .rank = 1, .dims = shape.dims};
    type.element = is_whole_token ? read_llvm_member(self) : read_element(self, element);
  } else {
    if (!is_struct && !reader_accept_word(self, "void")) {
      result = read_llvm_member(self);
      type.results = (Types){&result, 1};
    }
    reader_expect(self, '(');
    type.members = read_list(self, ')', read_llvm_member, is_struct ? NULL : &type.is_variadic);
  }
  reader_expect(self, '>');
  return finish(self, type, start);
}

static const Type *read_dialect_type(Reader *self) {
  const Attr *alias = read_alias_use(self);
  if (alias)
    return alias->kind == ATTR_TYPE ? alias->type : unknown(self);
  Str name = reader_text(self);
  size_t start = reader_advance(self).start;
  if (str_starts_with(name, "!llvm."))
    return read_llvm_type(self, str_after(name, strlen("!llvm.")), start);
  if (str_is(name, "!toy.struct")) {
    reader_expect(self, '<');
    Type type = {.kind = TYPE_TOY_STRUCT, .members = read_list(self, '>', read_type, NULL)};
    VEC_EACH (member, &type.members)
      if ((*member)->kind != TYPE_TENSOR && (*member)->kind != TYPE_TOY_STRUCT)
        reader_fail(self, CODE_INVALID_IR, range_new(start, reader_previous_end(self)),
                    "a struct holds tensors and structs, not %s", (*member)->name);
    return finish(self, type, start);
  }
  if (str_is(name, "!toy.int")) {
    reader_expect(self, '<');
    Range range = reader_peek(self, 0)->range;
    int64_t width = read_integer(self);
    if (width < 1 || width > WIDEST_INTEGER)
      reader_fail(self, CODE_INVALID_IR, range, "expected a positive width in bits");
    reader_expect(self, '>');
    return finish(self, (Type){.kind = TYPE_TOY_INT, .width = (unsigned)width}, start);
  }
  return read_opaque(self, "", name);
}

static const Type *read_any_type(Reader *self) {
  size_t start = reader_peek(self, 0)->range.start;
  if (reader_at(self, TOKEN_TYPE_NAME))
    return read_dialect_type(self);
  if (reader_accept(self, '(')) {
    Type type = {.kind = TYPE_FUNCTION, .members = read_list(self, ')', read_type, NULL)};
    reader_expect(self, TOKEN_ARROW);
    type.results = read_result_types(self);
    return finish(self, type, start);
  }
  Str word = reader_text(self);
  const Type *number =
      reader_at(self, TOKEN_WORD) ? number_type(self->builder.context, word) : NULL;
  if (!number && !reader_at_type(self)) {
    reader_expected(self, "a type");
    return unknown(self);
  }
  reader_advance(self);
  if (number)
    return number;
  if (str_is(word, "tensor") || str_is(word, "memref"))
    return read_shaped(self, word.data[0] == 't' ? TYPE_TENSOR : TYPE_MEMREF, start);
  bool is_scalable = false;
  for (size_t i = 1; i <= 2; i++)
    is_scalable |= reader_peek(self, i)->kind == '[';
  return str_is(word, "vector") && !is_scalable ? read_shaped(self, TYPE_VECTOR, start)
                                                : read_opaque(self, "", word);
}

const Type *read_type(Reader *self) {
  const Type *type = reader_enter(self) ? read_any_type(self) : unknown(self);
  self->depth--;
  return type;
}
