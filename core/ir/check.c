// The checks that op records are written with.
#include "ir/verifier.h"

bool check_that(Check *self, bool holds, const char *format, ...) {
  if (holds || self->failed)
    return !self->failed;
  Arena scratch = {0};
  va_list arguments;
  va_start(arguments, format);
  const char *message = arena_vprintf(&scratch, format, arguments);
  va_end(arguments);
  self->reported = diagnostics_add(self->diagnostics, CODE_INVALID_IR, self->op->range,
                                   "'%s' op %s", self->op->info->name, message);
  arena_free(&scratch);
  self->failed = true;
  return false;
}

static bool agree(const Type *a, const Type *b) {
  return a == b || a->kind == TYPE_UNKNOWN || b->kind == TYPE_UNKNOWN;
}

bool check_type(Check *self, const char *what, const Type *found, const Type *expected) {
  return check_that(self, agree(found, expected), "%s has type %s, but %s is expected", what,
                    found->name, expected->name);
}

bool check_operand_types(Check *self, Segment operands, Types expected, const char *owner) {
  check_that(self, operands.count == expected.count, "has %zu operand%s, but %s expects %zu",
             operands.count, plural(operands.count), owner, expected.count);
  for (size_t i = 0; !self->failed && i < operands.count; i++) {
    const Type *found = op_operand_type(self->op, operands.first + i);
    check_that(self, agree(found, expected.items[i]), "operand #%zu has type %s, but %s expects %s",
               operands.first + i, found->name, owner, expected.items[i]->name);
  }
  return !self->failed;
}

bool check_result_types(Check *self, Types expected, const char *owner) {
  size_t count = self->op->result_count;
  check_that(self, count == expected.count, "has %zu result%s, but %s gives %zu", count,
             plural(count), owner, expected.count);
  for (size_t i = 0; !self->failed && i < count; i++) {
    const Type *found = self->op->results[i].type;
    check_that(self, agree(found, expected.items[i]), "result #%zu has type %s, but %s gives %s", i,
               found->name, owner, expected.items[i]->name);
  }
  return !self->failed;
}

bool check_segments(Check *self, size_t count) {
  const Attr *sizes = op_attr(self->op, SEGMENT_SIZES);
  bool valid = sizes && sizes->kind == ATTR_INTEGERS && sizes->count == count;
  int64_t left = self->op->operand_count;
  for (size_t i = 0; valid && i < count; i++) {
    valid = sizes->integers[i] >= 0 && sizes->integers[i] <= left;
    left -= valid ? sizes->integers[i] : 0;
  }
  return check_that(self, valid && left == 0,
                    "needs '" SEGMENT_SIZES "' to divide its operands into %zu groups", count);
}

bool check_single_block(Check *self, size_t region, Types arguments) {
  const Block *block = self->op->regions[region]->first;
  if (!block || block->next)
    return check_that(self, false, "needs exactly one block in region #%zu", region);
  check_that(self, block->arguments.count == arguments.count,
             "needs %zu argument%s in region #%zu, but it has %zu", arguments.count,
             plural(arguments.count), region, block->arguments.count);
  for (size_t i = 0; !self->failed && i < arguments.count; i++)
    check_type(self, "an argument of its region", block_argument(block, i)->type,
               arguments.items[i]);
  return !self->failed;
}

bool type_is_in_class(const Type *type, unsigned type_class) {
  if ((type_class & T_ELEMENTWISE) && (type->kind == TYPE_VECTOR || type->kind == TYPE_TENSOR))
    type = type->element;
  if ((type_class & T_BOOL) && type->kind == TYPE_INTEGER && type->width == 1)
    return true;
  if ((type_class & T_F64_TENSOR) && type->kind == TYPE_TENSOR)
    return strcmp(type->element->name, "f64") == 0;
  return type->kind == TYPE_UNKNOWN || (type_class & 1u << type->kind);
}

void type_class_print(Text *out, unsigned type_class) {
  static const struct {
    unsigned bits;
    const char *name;
  } NAMES[] = {
      {T_ANY, "any value"},
      {T_F64_TENSOR, "a tensor of f64"},
      {T_BOOL, "an i1"},
      {T_INTEGER, "an integer"},
      {T_INDEX, "an index"},
      {T_FLOAT, "a float"},
      {T_TENSOR, "a tensor"},
      {T_MEMREF, "a memref"},
      {T_VECTOR, "a vector"},
      {T_STRUCT, "a !toy.struct"},
      {T_TOY_INT, "a !toy.int"},
      {T_POINTER, "a pointer"},
      {T_ELEMENTWISE, "a vector or tensor of those"},
  };
  const char *separator = "";
  for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
    if ((type_class & NAMES[i].bits) != NAMES[i].bits)
      continue;
    text_printf(out, "%s%s", separator, NAMES[i].name);
    type_class &= ~NAMES[i].bits;
    separator = " or ";
  }
}
