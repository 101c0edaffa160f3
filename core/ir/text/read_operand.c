// Operands, their types, and the other names that an op mentions.
#include "ir/text/value_scope.h"

void read_operand(Reader *self, Draft *draft) {
  if (!reader_at(self, TOKEN_VALUE) || (reader_at_line_start(self) && reader_at_operation(self))) {
    reader_expected(self, "a value such as '%%x'");
    return;
  }
  Range range = reader_advance(self);
  draft_add_operand(draft, value_scope_use(self, range), range);
}

size_t read_operands(Reader *self, Draft *draft) {
  size_t first = draft->operands.count;
  if (reader_at(self, TOKEN_VALUE)) {
    do
      read_operand(self, draft);
    while (reader_accept(self, ','));
  }
  return draft->operands.count - first;
}

size_t read_enclosed_operands(Reader *self, Draft *draft, int open, int close) {
  reader_expect(self, open);
  size_t count = read_operands(self, draft);
  reader_expect(self, close);
  return count;
}

void draft_type_operand(Reader *reader, Draft *self, size_t index, const Type *type) {
  if (reader->failed || index >= self->operands.count)
    return;
  Operand *operand = &self->operands.items[index];
  Value *value = operand->value;
  operand->has_type = true;
  if (value->type->kind == TYPE_UNKNOWN && value->type != type)
    value_scope_give_type(reader, *operand, type);
  if (value->type == type)
    return;
  if (type->kind == TYPE_FUNCTION && value->type->kind != TYPE_FUNCTION)
    reader_fail(reader, CODE_SYNTAX, self->name,
                "expected the type of '%.*s', found a signature, which '%s' does not take",
                STR_ARG(str_range(reader->text, operand->range)), self->info->name);
  if (reader->failed)
    return;
  value_scope_report_type(reader, operand->range, type, value->type);
  reader->syntax_errors++;
  // The rest of a loop's header names the values that its body uses, so it must still be read.
  self->is_broken = true;
  reader->failed = !self->info->regions.count;
}

void read_operand_types(Reader *self, Draft *draft, size_t first) {
  for (size_t i = first; i < draft->operands.count; i++) {
    if (i > first && !reader_accept(self, ','))
      reader_expected(self, "',' and a type for each of the %zu operands",
                      draft->operands.count - first);
    draft_type_operand(self, draft, i, read_type(self));
  }
}

size_t read_typed_operands(Reader *self, Draft *draft) {
  size_t first = draft->operands.count, count = read_operands(self, draft);
  if (count) {
    reader_expect(self, ':');
    read_operand_types(self, draft, first);
  }
  return count;
}

const Type *read_signature_for(Reader *self, size_t inputs) {
  size_t start = reader_peek(self, 0)->range.start;
  const Type *type = read_type(self);
  Range range = range_new(start, reader_previous_end(self));
  if (type->kind != TYPE_FUNCTION)
    reader_fail(self, CODE_SYNTAX, range, "expected a signature such as (f32, f32) -> f32");
  else if (type->members.count != inputs && inputs != SIZE_MAX)
    reader_fail(self, CODE_TYPE, range,
                "this signature has %zu input%s, but there are %zu operands", type->members.count,
                plural(type->members.count), inputs);
  return type;
}

void read_signature(Reader *self, Draft *draft) {
  const Type *type = read_signature_for(self, draft->operands.count);
  for (size_t i = 0; i < type->members.count; i++)
    draft_type_operand(self, draft, i, type->members.items[i]);
  draft_add_results(draft, type->results);
}

void read_argument_name(Reader *self, Draft *draft, Arguments *arguments, const Type *type) {
  if (!reader_at(self, TOKEN_VALUE)) {
    reader_expected(self, "a name such as '%%x'");
    return;
  }
  Range name = reader_advance(self);
  arena_push(draft->scratch, arguments, (Argument){name, type});
  read_location(self);
}

void read_label(Reader *self, Draft *draft) {
  if (!reader_at(self, TOKEN_LABEL)) {
    reader_expected(self, "a block such as '^bb1'");
    return;
  }
  Block *block = value_scope_label(self, reader_advance(self), false);
  arena_push(draft->scratch, &draft->successors, block);
}
