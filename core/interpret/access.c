// The ops that move values about: in memory, in aggregates, and between the lanes of vectors.
#include "interpret/machine.h"

#include <inttypes.h>

enum { LARGEST_STACK = 256 << 20, MOST_ALLOCAS = 1 << 22 };

static uint64_t address_in(const Machine *machine, const Instruction *self, size_t index) {
  return (uint64_t)operand(machine, self, index)->integer;
}

static void copy_slots(Number *to, const Number *from, size_t count) {
  memory_copy(to, from, count * sizeof *to);
}

// Copying what was never written is no mistake; using the copy is. So a load that is only stored
// leaves, in the slot after its value, whether that was written.
static bool is_only_stored(const Value *value) {
  if (!op_is(value->op, &LLVM_LOAD))
    return false;
  EACH_USE (use, value)
    if (!op_is(use->user, &LLVM_STORE) || use != &use->user->operands[0])
      return false;
  return true;
}

static void run_load(Machine *machine, const Instruction *self) {
  Number *value = result(machine, self);
  value[self->slots].integer = memory_load(machine, address_in(machine, self, 0),
                                           op_result(self->op)->type, value, self->number);
}

static void run_store(Machine *machine, const Instruction *self) {
  const Number *value = operand(machine, self, 0);
  memory_store(machine, address_in(machine, self, 1), op_operand_type(self->op, 0), value,
               !self->number || value[self->number].integer);
}

static void run_masked(Machine *machine, const Instruction *self) {
  bool stores = !self->slots;
  const Type *vector = stores ? op_operand_type(self->op, 0) : op_result(self->op)->type;
  uint64_t address = address_in(machine, self, stores);
  for (int64_t i = 0; i < vector->dims[0]; i++) {
    bool is_on = operand(machine, self, stores + 1)[i].integer;
    if (is_on && stores)
      memory_store(machine, address, vector->element, operand(machine, self, 0) + i, true);
    else if (is_on)
      memory_load(machine, address, vector->element, result(machine, self) + i, false);
    else if (!stores && self->op->operand_count > 2)
      result(machine, self)[i] = operand(machine, self, 2)[i];
    address += footprint_of(machine, vector->element).size;
  }
}

static void run_copy(Machine *machine, const Instruction *self) {
  memory_move(machine, address_in(machine, self, 0), address_in(machine, self, 1),
              address_in(machine, self, 2));
}

static void run_alloca(Machine *machine, const Instruction *self) {
  uint64_t size, address = 0;
  if (!__builtin_mul_overflow(address_in(machine, self, 0), (uint64_t)self->number, &size) &&
      size <= LARGEST_STACK - machine->alloca_bytes && machine->allocas.count < MOST_ALLOCAS)
    address = memory_make(machine, MEMORY_STACK, size);
  if (!address) {
    machine_fail(machine, "the program has run out of stack");
    return;
  }
  vec_push(&machine->allocas, address);
  machine->alloca_bytes += size;
  result(machine, self)->integer = (int64_t)address;
}

static void run_stack_save(Machine *machine, const Instruction *self) {
  result(machine, self)->integer = (int64_t)machine->allocas.count;
}

static void run_stack_restore(Machine *machine, const Instruction *self) {
  memory_release_allocas(
      machine, (size_t)MAX(address_in(machine, self, 0), vec_last(&machine->frames)->first_alloca));
}

// For these two, `number` is the member's first slot.
static void run_extract(Machine *machine, const Instruction *self) {
  copy_slots(result(machine, self), operand(machine, self, 0) + self->number, self->slots);
}

static void run_insert(Machine *machine, const Instruction *self) {
  copy_slots(result(machine, self), operand(machine, self, 0), self->slots);
  copy_slots(result(machine, self) + self->number, operand(machine, self, 1),
             (size_t)footprint_of(machine, op_operand_type(self->op, 1)).slots);
}

static void prepare_member(Machine *machine, Instruction *self) {
  const Attr *position = op_attr(self->op, "position");
  const Type *type = op_operand_type(self->op, 0);
  for (size_t i = 0; i < position->count; i++) {
    self->number += (int64_t)footprint_before(machine, type, position->integers[i]).slots;
    type = llvm_member_type(type, &position->integers[i], 1);
  }
}

static void run_lane(Machine *machine, const Instruction *self) {
  size_t last = self->op->operand_count - 1;
  int64_t lane = operand(machine, self, last)->integer;
  int64_t lanes = op_operand_type(self->op, 0)->dims[0];
  if (lane < 0 || lane >= lanes) {
    machine_fail(machine, "lane %" PRId64 " is outside a vector of %" PRId64, lane, lanes);
  } else if (op_is(self->op, &LLVM_EXTRACTELEMENT)) {
    *result(machine, self) = operand(machine, self, 0)[lane];
  } else {
    copy_slots(result(machine, self), operand(machine, self, 0), self->slots);
    result(machine, self)[lane] = *operand(machine, self, 1);
  }
}

static void run_shuffle(Machine *machine, const Instruction *self) {
  const Attr *mask = op_attr(self->op, "mask");
  int64_t lanes = op_operand_type(self->op, 0)->dims[0];
  for (size_t i = 0; i < self->slots; i++) {
    int64_t lane = MAX(mask->integers[i], 0);
    result(machine, self)[i] = operand(machine, self, lane >= lanes)[lane % lanes];
  }
}

static void run_select(Machine *machine, const Instruction *self) {
  bool is_by_lane = op_operand_type(self->op, 0)->kind == TYPE_VECTOR;
  for (size_t i = 0; i < self->slots; i++)
    result(machine, self)[i] =
        operand(machine, self, operand(machine, self, 0)[is_by_lane ? i : 0].integer ? 1 : 2)[i];
}

static void run_bitcast(Machine *machine, const Instruction *self) {
  uint8_t *bytes = (uint8_t *)self->data;
  value_encode(op_operand_type(self->op, 0), operand(machine, self, 0), bytes);
  value_decode(op_result(self->op)->type, bytes, result(machine, self));
}

static void run_nothing(Machine *machine, const Instruction *self) {
  (void)machine;
  (void)self;
}

static void prepare_load(Machine *machine, Instruction *self) {
  (void)machine;
  self->number = is_only_stored(op_result(self->op));
}

static void prepare_store(Machine *machine, Instruction *self) {
  const Value *value = op_operand(self->op, 0);
  self->number = is_only_stored(value) ? (int64_t)footprint_of(machine, value->type).slots : 0;
}

static void prepare_alloca(Machine *machine, Instruction *self) {
  self->number = (int64_t)footprint_of(machine, op_attr(self->op, "elem_type")->type).size;
}

static void prepare_bitcast(Machine *machine, Instruction *self) {
  uint64_t size = MAX(footprint_of(machine, op_operand_type(self->op, 0)).size,
                      footprint_of(machine, op_result(self->op)->type).size);
  self->data = ARENA_ARRAY(&machine->arena, uint8_t, (size_t)size);
}

static const struct {
  const OpInfo *op;
  Handler *run;
  void (*prepare)(Machine *machine, Instruction *self);
} ACCESSES[] = {
    {&LLVM_LOAD, run_load, prepare_load},
    {&LLVM_STORE, run_store, prepare_store},
    {&LLVM_ALLOCA, run_alloca, prepare_alloca},
    {&LLVM_EXTRACTVALUE, run_extract, prepare_member},
    {&LLVM_INSERTVALUE, run_insert, prepare_member},
    {&LLVM_BITCAST, run_bitcast, prepare_bitcast},
    {&LLVM_MASKED_LOAD, .run = run_masked},
    {&LLVM_MASKED_STORE, .run = run_masked},
    {&LLVM_MEMCPY, .run = run_copy},
    {&LLVM_STACKSAVE, .run = run_stack_save},
    {&LLVM_STACKRESTORE, .run = run_stack_restore},
    {&LLVM_EXTRACTELEMENT, .run = run_lane},
    {&LLVM_INSERTELEMENT, .run = run_lane},
    {&LLVM_SHUFFLEVECTOR, .run = run_shuffle},
    {&LLVM_SELECT, .run = run_select},
    {&LLVM_PREFETCH, .run = run_nothing},
};

bool prepare_access(Machine *machine, Instruction *self) {
  for (size_t i = 0; i < COUNT_OF(ACCESSES); i++) {
    if (!op_is(self->op, ACCESSES[i].op))
      continue;
    self->run = ACCESSES[i].run;
    if (ACCESSES[i].prepare)
      ACCESSES[i].prepare(machine, self);
    return true;
  }
  return false;
}
