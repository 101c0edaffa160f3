// Until 2021 the llvm dialect had numbers and vectors of its own, and before that it quoted LLVM's
// syntax, as in `!llvm<"{ float*, i64 }">`.
#include "dialects/llvm_types.h"
#include "ir/text/reader.h"
#include "support/number.h"

static const Type *number_type(Context *context, Str name) {
  uint64_t width;
  if (str_at(name, 0) == 'i' && number_parse_unsigned(str_after(name, 1), &width))
    return width <= LIMIT_INTEGER_BITS ? type_integer(context, (unsigned)width) : NULL;
  if (str_is(name, "bfloat"))
    return type_get(context, (Type){.kind = TYPE_FLOAT, .width = 16, .name = "bf16"});
  return str_is(name, "half")     ? type_float(context, 16)
         : str_is(name, "float")  ? type_float(context, 32)
         : str_is(name, "double") ? type_float(context, 64)
                                  : NULL;
}

typedef struct {
  Context *context;
  Str rest;
  size_t depth;
  const Type *pointee; // of the pointer that was read last
} Quoted;

static bool accept(Quoted *self, char c) {
  self->rest = str_trim(self->rest);
  bool found = str_at(self->rest, 0) == c;
  self->rest = str_after(self->rest, found);
  return found;
}

static Str take_word(Quoted *self) {
  self->rest = str_trim(self->rest);
  Str word = {self->rest.data, 0};
  while (char_is_word(str_at(self->rest, word.length)))
    word.length++;
  self->rest = str_after(self->rest, word.length);
  return word;
}

static const Type *parse(Quoted *self);

// length 'x' type close
static const Type *parse_sequence(Quoted *self, char close) {
  uint64_t length;
  if (!number_parse_unsigned(take_word(self), &length) || length > INT32_MAX || !accept(self, 'x'))
    return NULL;
  const Type *element = parse(self);
  if (!element || !accept(self, close))
    return NULL;
  if (close == ']')
    return llvm_array_type(self->context, (int64_t)length, element);
  return length && type_is_number(element)
             ? type_shaped(self->context, TYPE_VECTOR, SHAPE((int64_t)length), element)
             : NULL;
}

// type (',' type)* '}'
static const Type *parse_struct(Quoted *self) {
  TypeList members = {0};
  const Type *member;
  do {
    member = parse(self);
    vec_push(&members, member);
  } while (member && accept(self, ','));
  const Type *type =
      member && accept(self, '}') ? llvm_struct_type(self->context, TYPES_OF(members)) : NULL;
  vec_free(&members);
  return type;
}

// NULL for what is not understood.
static const Type *parse(Quoted *self) {
  if (++self->depth > LIMIT_NESTING)
    return NULL;
  const Type *type = accept(self, '[')   ? parse_sequence(self, ']')
                     : accept(self, '<') ? parse_sequence(self, '>')
                     : accept(self, '{') ? parse_struct(self)
                                         : number_type(self->context, take_word(self));
  while (type && accept(self, '*')) {
    self->pointee = type;
    type = llvm_pointer_type(self->context);
  }
  self->depth--;
  return type;
}

// The cursor is at the `<` before the string.
static const Type *parse_quoted(const Reader *reader, const Type **pointee) {
  const Token *string = reader_peek(reader, 1);
  if (string->kind != TOKEN_STRING || reader_peek(reader, 2)->kind != '>')
    return NULL;
  Quoted self = {reader->builder.context,
                 .rest = str_slice(reader->text, string->range.start + 1, string->range.end - 1)};
  const Type *type = parse(&self);
  *pointee = type && type->info == &LLVM_POINTER_TYPE ? self.pointee : NULL;
  return str_trim(self.rest).length ? NULL : type;
}

const Type *llvm_pointee_ahead(const Reader *reader, size_t ahead) {
  Str name = str_range(reader->text, reader_peek(reader, ahead)->range);
  if (reader->failed || reader_peek(reader, ahead + 1)->kind != '<' ||
      !str_is_one_of(name, "!llvm !llvm.ptr"))
    return NULL;
  Reader trial = reader_start_trial(reader);
  trial.next += ahead + 1;
  const Type *pointee = NULL;
  if (str_is(name, "!llvm")) {
    parse_quoted(&trial, &pointee);
  } else {
    reader_advance(&trial);
    pointee = llvm_read_member(&trial);
  }
  reader_end_trial(&trial);
  return trial.failed ? NULL : pointee;
}

static const Type *read_vector(Reader *reader, size_t start) {
  Shape shape = {0};
  Type type = {.kind = TYPE_VECTOR};
  reader_expect(reader, '<');
  read_dimensions_and_element(reader, &type, &shape, llvm_read_member);
  if (shape.rank != 1 || shape.dims[0] <= 0 || type_is_shaped(type.element))
    reader_expected(reader, "a length and a number's type, as in vector<4xf32>");
  reader_expect(reader, '>');
  return reader_finish_type(reader, type, start);
}

static const Type *read_old_type(Reader *reader, const TypeInfo *info, Range range) {
  Str name = str_range(reader->text, range);
  const Type *type = NULL, *pointee;
  if (str_is(name, info->name)) {
    type = parse_quoted(reader, &pointee);
    if (!type)
      return read_opaque_type(reader, name);
    reader->next += 3;
  }
  name = str_at(name, 0) == '!' && !type ? str_after(name, strlen("!llvm.")) : name;
  if (str_is(name, "vec") && reader_peek(reader, 1)->kind == '?')
    return read_opaque_type(reader, str_from("!llvm.vec"));
  reader_enter_old(reader);
  if (!type)
    type = str_is(name, "vec") ? read_vector(reader, range.start)
                               : number_type(reader->builder.context, name);
  reader_leave_old(reader, range.start, type->name);
  return type;
}

const TypeInfo LLVM_OLD_TYPES = {
    .name = "!llvm",
    .old_names = "!llvm.i1 !llvm.i8 !llvm.i16 !llvm.i32 !llvm.i64 !llvm.i128 !llvm.half "
                 "!llvm.bfloat !llvm.float !llvm.double !llvm.vec",
    .read = read_old_type,
};
