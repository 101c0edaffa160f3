// Faster handlers for single 64-bit numbers. They decide nothing: a fault goes to the usual one.
#include "dialects/arith.h"
#include "interpret/machine.h"

#define SHORTCUT(name, member, value)                                      \
  static void name(Machine *machine, const Instruction *self) {            \
    Number a = *operand(machine, self, 0), b = *operand(machine, self, 1); \
    result(machine, self)->member = (value);                               \
  }

SHORTCUT(add, integer, (int64_t)((uint64_t)a.integer + (uint64_t)b.integer))
SHORTCUT(multiply, integer, (int64_t)((uint64_t)a.integer * (uint64_t)b.integer))
SHORTCUT(is_less, integer, -(a.integer < b.integer))
SHORTCUT(add_reals, real, a.real + b.real)
SHORTCUT(multiply_reals, real, (a.real) * b.real)

#define ALL_WRITTEN UINT64_C(0x0101010101010101)

// NULL unless the word is inside live memory that may be written. `written` is then set too.
static uint8_t *find_word(Machine *machine, Number pointer, uint8_t **written) {
  const Allocation *allocation = memory_allocation(machine, (uint64_t)pointer.integer);
  int64_t offset = memory_offset((uint64_t)pointer.integer);
  if (!allocation || !allocation->bytes || allocation->kind == MEMORY_CONSTANT || offset < 0 ||
      (uint64_t)offset + sizeof(Number) > allocation->size)
    return NULL;
  *written = allocation->bytes + allocation->size + offset;
  return allocation->bytes + offset;
}

static void load(Machine *machine, const Instruction *self) {
  uint8_t *written, *bytes = find_word(machine, *operand(machine, self, 0), &written);
  if (bytes && memcmp(written, &(uint64_t){ALL_WRITTEN}, sizeof(Number)) == 0)
    memcpy(result(machine, self), bytes, sizeof(Number));
  else
    self->fallback(machine, self);
}

static void store(Machine *machine, const Instruction *self) {
  uint8_t *written, *bytes = find_word(machine, *operand(machine, self, 1), &written);
  if (!bytes) {
    self->fallback(machine, self);
    return;
  }
  memcpy(bytes, operand(machine, self, 0), sizeof(Number));
  memset(written, true, sizeof(Number));
}

static const struct {
  const OpInfo *op;
  Handler *run;
  int64_t number; // that the instruction must have
} SHORTCUTS[] = {
    {&LLVM_ADD, add, 0},        {&LLVM_MUL, multiply, 0},        {&LLVM_ICMP, is_less, CMP_SLT},
    {&LLVM_FADD, add_reals, 0}, {&LLVM_FMUL, multiply_reals, 0}, {&LLVM_LOAD, load, 0},
    {&LLVM_STORE, store, 0},
};

void instruction_take_shortcut(Instruction *self) {
  for (size_t i = 0; i < COUNT_OF(SHORTCUTS); i++) {
    if (!op_is(self->op, SHORTCUTS[i].op) || self->number != SHORTCUTS[i].number)
      continue;
    const Type *type =
        op_is(self->op, &LLVM_LOAD) ? op_result(self->op)->type : op_operand_type(self->op, 0);
    self->fallback = self->run;
    if (type_is_number(type) && type->width == 64)
      self->run = SHORTCUTS[i].run;
  }
}
