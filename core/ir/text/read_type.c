#include "ir/layout_map.h"
#include "ir/text/unknown_names.h"
#include "ir/type_spelling.h"
#include "support/number.h"

#include <stdio.h>

static const Type *unknown(Reader *self) {
  return type_unknown(self->builder.context);
}

const Type *reader_finish_type(Reader *self, Type description, size_t start) {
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
  if (str_is_one_of(prefix, "i si ui") && end == word.length && width <= LIMIT_INTEGER_BITS) {
    if (width && word.data[start] == '0') // `i032` is `i32`
      snprintf(name + start, sizeof name - start, "%u", type.width);
    return type_get(context, type);
  }
  type.kind = TYPE_FLOAT;
  if (str_is_one_of(word, "f16 bf16 tf32 f32 f64 f80 f128") ||
      (str_is_one_of(str_slice(word, 0, end), "f4 f6 f8") && str_at(word, end) == 'E'))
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

Types read_type_list(Reader *self, int close, TypeReader *read_one, bool *is_variadic) {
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
    bytes += type->name_length;
    if (bytes > LIMIT_TYPE_BYTES)
      reader_fail(self, CODE_LIMIT, reader_peek(self, 0)->range,
                  "this type, spelled out, is past the limit of 1 MiB");
  }
  return TYPES_OF(types);
}

Types read_result_types(Reader *self) {
  if (reader_accept(self, '('))
    return read_type_list(self, ')', read_type, NULL);
  const Type *type = read_type(self);
  return (Types){ARENA_COPY(self->builder.arena, &type, 1), 1};
}

static int64_t read_size(Reader *self) {
  return reader_accept(self, '?') ? DYNAMIC : read_integer(self);
}

static const Type *read_builtin_type(Reader *self, Str name, size_t start);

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
      reader_fail(self, CODE_LIMIT, range, "this dimension is past the limit of 2^63");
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

void read_dimensions_and_element(Reader *self, Type *type, Shape *shape, TypeReader *read_element) {
  size_t start = self->failed ? 0 : read_dimensions(self, type, shape);
  type->rank = shape->rank;
  type->dims = shape->dims;
  while (!self->failed && !reader_at(self, TOKEN_END) && reader_peek(self, 0)->range.end <= start)
    reader_advance(self);
  Range token = reader_peek(self, 0)->range;
  if (self->failed || token.start >= start) {
    type->element = read_element(self);
    return;
  }
  // The element's name is the rest of a token such as `xf32`.
  Str name = str_slice(self->text, start, token.end);
  if (str_is_one_of(name, "vector memref complex tuple") && reader_peek(self, 1)->kind == '<') {
    reader_advance(self);
    type->element = reader_enter(self) ? read_builtin_type(self, name, start) : unknown(self);
    self->depth--;
    return;
  }
  type->element = number_type(self->builder.context, name);
  if (!type->element) {
    reader_expected(self, "an element type");
    type->element = unknown(self);
  }
  reader_advance(self);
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
    if (type->kind == TYPE_MEMREF && attr->kind == ATTR_AFFINE_MAP && !extra.count &&
        !type->strides && layout_of_map(attr->map, type_shape(type), layout)) {
      Text map = {0};
      attr_print(&map, attr);
      type->layout_map = text_finish(&map, self->builder.arena);
      type->strides = layout->strides;
      type->offset = layout->offset;
      continue;
    }
    text_add_comma(&extra, extra.count);
    if (attr->kind == ATTR_INTEGER && attr->type == type_integer(self->builder.context, 64))
      text_add_integer(&extra, attr->number.integer);
    else
      attr_print(&extra, attr);
  }
  type->extra = extra.count ? text_finish(&extra, self->builder.arena) : NULL;
}

// tensor<2x3xf64>, memref<?xf32, strided<[2]>>, vector<4xi32>
static const Type *read_shaped(Reader *self, TypeKind kind, size_t start) {
  Shape shape = {0};
  Layout layout = {0};
  Type type = {.kind = kind};
  reader_expect(self, '<');
  read_dimensions_and_element(self, &type, &shape, read_type);
  read_layout(self, &type, &layout);
  reader_expect(self, '>');
  Range range = range_new(start, reader_previous_end(self));
  if (kind == TYPE_VECTOR && (!type_is_static(&type) || !type_element_count(&type)))
    reader_fail(self, CODE_INVALID_IR, range, "a vector's dimensions must be positive numbers");
  else if (type.element->kind == TYPE_TENSOR || type.element->kind == TYPE_FUNCTION ||
           (kind == TYPE_VECTOR && type_is_shaped(type.element)))
    reader_fail(self, CODE_INVALID_IR, range, "%s cannot be an element type", type.element->name);
  return reader_finish_type(self, type, start);
}

const Type *read_opaque_type(Reader *self, Str full_name) {
  bool has_body = reader_at(self, '<');
  const char *spelling = arena_printf(self->builder.arena, "%.*s%s", STR_ARG(full_name),
                                      has_body ? read_angled(self) : "");
  return self->failed ? unknown(self) : type_opaque(self->builder.context, str_from(spelling));
}

const Type *read_dialect_type(Reader *self, Str full_name, Range name) {
  const Map *types = &self->builder.context->registry->types;
  const TypeInfo *info = map_get(types, full_name);
  Str enclosed = info ? (Str){0} : reader_peek_mnemonic(self, full_name);
  const TypeInfo *inner = enclosed.length ? map_get(types, enclosed) : NULL;
  if (inner && inner->format) {
    self->next += 2;
    const Type *type = inner->read(self, inner, name);
    reader_expect(self, '>');
    return type;
  }
  if (!info) {
    bool is_wrong =
        !inner && reader_meet_unknown_value(self, name, enclosed.length ? enclosed : full_name);
    const Type *opaque = read_opaque_type(self, full_name);
    return is_wrong ? type_unknown(self->builder.context) : opaque;
  }
  return info->read ? info->read(self, info, name) : type_plain(self->builder.context, info);
}

// It is known only by its text, but constraints may ask for the types inside.
static const Type *read_container(Reader *self, Str name) {
  Reader trial = reader_start_trial(self);
  reader_expect(&trial, '<');
  Types members = read_type_list(&trial, '>', read_type, NULL);
  bool has_errors = trial.failed || diagnostics_error_count(trial.diagnostics);
  reader_end_trial(&trial);
  if (self->is_exact && has_errors && !self->is_trial) { // once more, aloud
    reader_advance(self);
    read_type_list(self, '>', read_type, NULL);
    return unknown(self);
  }
  const char *spelling =
      arena_printf(self->builder.arena, "%.*s%s", STR_ARG(name), read_angled(self));
  if (!has_errors) { // so that equal ones are one, however their members are written
    Text text = {0};
    types_print(&text, members);
    spelling = arena_printf(self->builder.arena, "%.*s<%s>", STR_ARG(name), text_string(&text));
    text_free(&text);
  }
  return self->failed ? unknown(self)
                      : type_get(self->builder.context,
                                 (Type){TYPE_OPAQUE, .name = spelling,
                                        .members = trial.failed ? (Types){0} : members});
}

static const Type *read_scalable_vector(Reader *self, Str name) {
  const char *spelling =
      arena_printf(self->builder.arena, "%.*s%s", STR_ARG(name), read_angled(self));
  const char *last = spelling + name.length + strspn(spelling + name.length, "<0123456789[]x ");
  const Type *element = number_type(self->builder.context, (Str){last, strcspn(last, " >")});
  return self->failed
             ? unknown(self)
             : type_get(self->builder.context, (Type){TYPE_OPAQUE, .name = spelling,
                                                      .members = {&element, element != NULL}});
}

// The name has been read.
static const Type *read_builtin_type(Reader *self, Str name, size_t start) {
  if (str_is(name, "tensor") || str_is(name, "memref"))
    return read_shaped(self, name.data[0] == 't' ? TYPE_TENSOR : TYPE_MEMREF, start);
  if (str_is_one_of(name, "complex tuple") && reader_at(self, '<'))
    return read_container(self, name);
  Str rest = str_after(self->text, reader_peek(self, 0)->range.end);
  size_t at = 0;
  while (char_is_one_of(str_at(rest, at), "0123456789x \t\r\n"))
    at++;
  bool is_scalable = str_at(rest, at) == '[';
  if (!str_is(name, "vector") || (is_scalable && !reader_at(self, '<')))
    return read_opaque_type(self, name);
  return is_scalable ? read_scalable_vector(self, name) : read_shaped(self, TYPE_VECTOR, start);
}

static const Type *read_any_type(Reader *self) {
  size_t start = reader_peek(self, 0)->range.start;
  if (reader_at(self, TOKEN_TYPE_NAME)) {
    const Attr *alias = read_alias_use(self);
    if (alias)
      return alias->kind == ATTR_TYPE ? alias->type : unknown(self);
    Range name = reader_advance(self);
    return read_dialect_type(self, str_range(self->text, name), name);
  }
  if (reader_accept(self, '(')) {
    Type type = {.kind = TYPE_FUNCTION, .members = read_type_list(self, ')', read_type, NULL)};
    reader_expect(self, TOKEN_ARROW);
    type.results = read_result_types(self);
    return reader_finish_type(self, type, start);
  }
  Str word = reader_text(self);
  const Type *number =
      reader_at(self, TOKEN_WORD) ? number_type(self->builder.context, word) : NULL;
  if (!number && !reader_at_type(self)) {
    reader_expected(self, "a type");
    return unknown(self);
  }
  reader_advance(self);
  return number ? number : read_builtin_type(self, word, start);
}

const Type *read_type(Reader *self) {
  const Type *type = reader_enter(self) ? read_any_type(self) : unknown(self);
  self->depth--;
  return type;
}
