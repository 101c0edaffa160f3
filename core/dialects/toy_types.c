// The records of the toy dialect's types.
#include "dialects/toy.h"
#include "ir/text/reader.h"

static const Type *read_struct(Reader *reader, const TypeInfo *info, Range name) {
  reader_expect(reader, '<');
  Type type = {.info = info, .members = read_type_list(reader, '>', read_type, NULL)};
  VEC_EACH (member, &type.members)
    if ((*member)->kind != TYPE_TENSOR && (*member)->info != info)
      reader_fail(reader, CODE_INVALID_IR, range_new(name.start, reader_previous_end(reader)),
                  "a struct holds tensors and structs, not %s", (*member)->name);
  return reader_finish_type(reader, type, name.start);
}

static void spell_struct(Text *out, const Type *type) {
  text_add_char(out, '<');
  types_print(out, type->members);
  text_add_char(out, '>');
}

const TypeInfo TOY_STRUCT_TYPE = {
    .name = "!toy.struct",
    .summary = "Tensors and other structs, by their position.",
    .read = read_struct,
    .spell = spell_struct,
    .has_refinable_members = true,
};

static const Type *read_int(Reader *reader, const TypeInfo *info, Range name) {
  reader_expect(reader, '<');
  Range range = reader_peek(reader, 0)->range;
  int64_t width = read_integer(reader);
  if (width < 1 || width > LIMIT_INTEGER_BITS)
    reader_fail(reader, CODE_INVALID_IR, range, "expected a positive width in bits");
  reader_expect(reader, '>');
  return reader_finish_type(reader, (Type){.info = info, .width = (unsigned)width}, name.start);
}

static void spell_int(Text *out, const Type *type) {
  text_printf(out, "<%u>", type->width);
}

const TypeInfo TOY_INT_TYPE = {
    .name = "!toy.int",
    .summary = "An integer of a width in bits.",
    .read = read_int,
    .spell = spell_int,
    .is_integer = true,
};

const Constraint T_TOY_STRUCT = {CONSTRAINT_RECORD, "a !toy.struct", .record = &TOY_STRUCT_TYPE};
const Constraint T_TOY_INT = {CONSTRAINT_RECORD, "a !toy.int", .record = &TOY_INT_TYPE};
const Constraint T_TOY_VALUE = {CONSTRAINT_ANY_OF, CONSTRAINT_PARTS(&T_F64_TENSOR, &T_TOY_STRUCT)};
