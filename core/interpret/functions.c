// Turns a function into instructions when it is first called; and the ops that steer it.
#include "interpret/constants.h"

enum { MOST_SLOTS = 1 << 26 };

typedef struct {
  Machine *machine;
  Function *function;
  uint32_t *slot_of; // by a value's id
  Map starts;        // from a block to its first instruction
} Preparer;

// A way out of a block.
typedef struct {
  const Instruction *target;
  Segment operands;
  const uint32_t *sizes; // in slots, of each of those
  const uint32_t *arguments;
} Edge;

// All values are read before any is written, since a loop may swap them.
static void run_branch(Machine *machine, const Instruction *self) {
  bool takes_second = self->op->successor_count > 1 && !operand(machine, self, 0)->integer;
  const Edge *edge = (const Edge *)self->data + takes_second;
  machine->next = edge->target;
  if (edge->operands.count == 1 && edge->sizes[0] == 1) {
    machine->slots[edge->arguments[0]] = *operand(machine, self, edge->operands.first);
    return;
  }
  machine->scratch.count = 0;
  for (size_t i = 0; i < edge->operands.count; i++)
    for (size_t slot = 0; slot < edge->sizes[i]; slot++)
      vec_push(&machine->scratch, operand(machine, self, edge->operands.first + i)[slot]);
  for (size_t i = 0, next = 0; i < edge->operands.count; i++)
    for (size_t slot = 0; slot < edge->sizes[i]; slot++)
      machine->slots[edge->arguments[i] + slot] = machine->scratch.items[next++];
}

static void prepare_branch(Preparer *preparer, Instruction *self) {
  Arena *arena = &preparer->machine->arena;
  Edge *edges = ARENA_ARRAY(arena, Edge, self->op->successor_count);
  for (size_t i = 0; i < self->op->successor_count; i++) {
    const Block *block = self->op->successors[i];
    uint32_t *sizes = ARENA_ARRAY(arena, uint32_t, block->arguments.count);
    uint32_t *arguments = ARENA_ARRAY(arena, uint32_t, block->arguments.count);
    VEC_EACH (argument, &block->arguments) {
      sizes[(*argument)->index] =
          (uint32_t)footprint_of(preparer->machine, (*argument)->type).slots;
      arguments[(*argument)->index] = preparer->slot_of[(*argument)->id];
    }
    edges[i] = (Edge){map_get_pointer(&preparer->starts, block), op_successor_operands(self->op, i),
                      sizes, arguments};
  }
  self->data = edges;
}

static void run_return(Machine *machine, const Instruction *self) {
  machine_return(machine, self->op->operand_count ? operand(machine, self, 0) : NULL);
}

static void run_unreachable(Machine *machine, const Instruction *self) {
  (void)self;
  machine_fail(machine, "the program has reached code that was said to be unreachable");
}

static void run_call(Machine *machine, const Instruction *self) {
  machine_call(machine, (Function *)self->data, self);
}

// What cannot be done is an error only once it is reached.
static void run_refusal(Machine *machine, const Instruction *self) {
  machine_fail(machine, "%s", (const char *)self->data);
}

static void refuse(Preparer *preparer, Instruction *self, const char *reason, Str name) {
  self->run = run_refusal;
  self->data =
      arena_printf(&preparer->machine->arena, "the interpreter %s '%.*s'", reason, STR_ARG(name));
}

// It needs no instruction, unless that refuses it.
static void prepare_constant(Preparer *preparer, Instruction *self) {
  Machine *machine = preparer->machine;
  Number *value = preparer->function->constants + self->result;
  if (op_is(self->op, &LLVM_ADDRESSOF)) {
    const Op *symbol = symbol_table_find(&machine->symbols[preparer->function->is_library],
                                         symbol_referenced(self->op));
    const uint64_t *address = map_get_pointer(&machine->addresses, symbol);
    if (address)
      value->integer = (int64_t)*address;
    else
      refuse(preparer, self, "has no address for", symbol_referenced(self->op));
    return;
  }
  Elements elements = elements_of(machine, op_attr(self->op, "value"), op_result(self->op)->type);
  for (size_t i = 0; elements.type && i < self->slots; i++)
    value[i] = elements_at(elements, i);
}

static void prepare_call(Preparer *preparer, Instruction *self) {
  Machine *machine = preparer->machine;
  bool is_library = preparer->function->is_library;
  Str name = symbol_referenced(self->op);
  const Op *callee = symbol_table_find(&machine->symbols[is_library], name);
  const Op *built_in = op_body(callee) || !machine->symbols[true].module
                           ? NULL
                           : symbol_table_find(&machine->symbols[true], name);
  if (op_has_trait(built_in, OP_FUNCTION) && op_body(built_in)) {
    callee = built_in;
    is_library = true;
  }
  if (op_body(callee)) {
    self->run = run_call;
    self->data = function_of(machine, callee, is_library);
  } else if (!prepare_arithmetic(self) && !prepare_library_call(self)) {
    refuse(preparer, self, "cannot call", name);
  }
}

static void prepare(Preparer *preparer, Instruction *self, const Op *op) {
  Machine *machine = preparer->machine;
  uint32_t *operands = ARENA_ARRAY(&machine->arena, uint32_t, op->operand_count);
  for (size_t i = 0; i < op->operand_count; i++)
    operands[i] = preparer->slot_of[op_operand(op, i)->id];
  *self = (Instruction){.op = op, .operands = operands};
  if (op->result_count) {
    self->result = preparer->slot_of[op_result(op)->id];
    self->slots = (uint32_t)footprint_of(machine, op_result(op)->type).slots;
  }
  machine->at = op;
  if (op->successor_count) // its targets are not known yet
    self->run = run_branch;
  else if (op_is(op, &LLVM_RETURN) || op_is(op, &LLVM_UNREACHABLE))
    self->run = op_is(op, &LLVM_RETURN) ? run_return : run_unreachable;
  else if (op_is(op, &LLVM_CONSTANT) || op_is(op, &LLVM_ADDRESSOF))
    prepare_constant(preparer, self);
  else if (op_is(op, &LLVM_ZERO) || op_is(op, &LLVM_UNDEF) || op_is(op, &LLVM_POISON))
    return;
  else if (op_is(op, &LLVM_CALL))
    prepare_call(preparer, self);
  else if (!prepare_access(machine, self) && !prepare_offset(machine, self) &&
           !prepare_arithmetic(self))
    refuse(preparer, self, "cannot run", str_from(op->info->name));
}

static void give_slots(Preparer *self, const Value *value) {
  uint64_t count = footprint_of(self->machine, value->type).slots + op_is(value->op, &LLVM_LOAD);
  self->slot_of[value->id] = self->function->slots;
  if (count > MOST_SLOTS - self->function->slots)
    machine_fail(self->machine, "the function's values are past the limit of 2^26 numbers");
  else
    self->function->slots += (uint32_t)count;
}

void function_prepare(Machine *machine, Function *self) {
  size_t count = 0;
  Preparer preparer = {machine, self,
                       .slot_of = NEW_ARRAY(uint32_t, function_number_values((Op *)self->op))};
  EACH_BLOCK (block, self->op->regions[0]) {
    VEC_EACH (argument, &block->arguments)
      give_slots(&preparer, *argument);
    EACH_OP (op, block) {
      machine->at = op;
      count++;
      for (size_t i = 0; i < op->result_count; i++)
        give_slots(&preparer, &op->results[i]);
    }
  }
  self->constants = ARENA_ARRAY(&machine->arena, Number, self->slots + 1);
  Instruction *code = ARENA_ARRAY(&machine->arena, Instruction, count), *end = code;
  EACH_BLOCK (block, self->op->regions[0]) {
    map_put_pointer(&preparer.starts, block, end);
    for (const Op *op = block->first; op && !machine->has_stopped; op = op->next) {
      prepare(&preparer, end, op);
      if (!end->run)
        continue;
      for (; end > code && offset_absorb(end, end - 1); end--)
        end[-1] = *end;
      instruction_take_shortcut(end++);
    }
  }
  for (Instruction *each = code; each < end; each++)
    if (each->op->successor_count)
      prepare_branch(&preparer, each);
  self->code = code;
  map_free(&preparer.starts);
  free(preparer.slot_of);
}

Function *function_of(Machine *machine, const Op *op, bool is_library) {
  Function *self = map_get_pointer(&machine->functions, op);
  if (!self) {
    self = ARENA_COPY(&machine->arena, (&(Function){op, .is_library = is_library}), 1);
    map_put_pointer(&machine->functions, op, self);
  }
  return self;
}
