// `llvm.getelementptr`, as a sum of slots with a factor each. Most of a loop's instructions would
// compute its indices, so the sum takes those in.
#include "interpret/machine.h"

enum { MOST_ABSORBED_TERMS = 8 };

typedef struct {
  uint32_t slot;
  uint64_t factor;
} Term;

typedef struct {
  Term *terms;
  size_t count, room;
} Sum;

// `number` is the constant part.
static void run_offset(Machine *machine, const Instruction *self) {
  const Sum *sum = self->data;
  uint64_t address = (uint64_t)operand(machine, self, 0)->integer + (uint64_t)self->number;
  for (size_t i = 0; i < sum->count; i++)
    address += (uint64_t)machine->slots[sum->terms[i].slot].integer * sum->terms[i].factor;
  result(machine, self)->integer = (int64_t)address;
}

bool prepare_offset(Machine *machine, Instruction *self) {
  if (!op_is(self->op, &LLVM_GETELEMENTPTR))
    return false;
  const Attr *indices = op_attr(self->op, "rawConstantIndices");
  const Type *type = op_attr(self->op, "elem_type")->type;
  Sum sum = {.room = self->op->operand_count + MOST_ABSORBED_TERMS};
  sum.terms = ARENA_ARRAY(&machine->arena, Term, sum.room);
  uint64_t offset = 0;
  for (size_t i = 0; i < indices->count; i++) {
    int64_t index = indices->integers[i];
    if (i && type->info == &LLVM_STRUCT_TYPE) {
      offset += footprint_before(machine, type, index).size;
      type = type->members.items[index];
      continue;
    }
    type = i ? type->element : type;
    if (index == LLVM_DYNAMIC_INDEX) {
      sum.terms[sum.count] =
          (Term){self->operands[sum.count + 1], footprint_of(machine, type).size};
      sum.count++;
    } else {
      offset += (uint64_t)index * footprint_of(machine, type).size;
    }
  }
  self->run = run_offset;
  self->number = (int64_t)offset;
  self->data = ARENA_COPY(&machine->arena, &sum, 1);
  return true;
}

// Only 64-bit arithmetic wraps as the address does.
bool offset_absorb(Instruction *self, const Instruction *before) {
  const Op *op = before->op;
  if (self->run != run_offset || op->block != self->op->block)
    return false;
  int64_t factor = 1;
  bool adds = op_is(op, &LLVM_ADD);
  bool scales = op_is(op, &LLVM_MUL) && value_is_integer(op_operand(op, 1), &factor);
  if (!(adds || scales) || !type_is_number(op_result(op)->type) ||
      op_result(op)->type->width != 64 || !value_has_one_use(op_result(op)))
    return false;
  Sum *sum = (Sum *)self->data;
  for (size_t i = 0; i < sum->count && sum->count < sum->room; i++) {
    Term *term = &sum->terms[i];
    if (term->slot != before->result)
      continue;
    term->slot = before->operands[0];
    term->factor *= (uint64_t)factor;
    if (adds)
      sum->terms[sum->count++] = (Term){before->operands[1], term->factor};
    return true;
  }
  return false;
}
