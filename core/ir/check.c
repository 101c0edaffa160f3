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
