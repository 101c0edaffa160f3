#include "dialects/function_like.h"
#include "interpret/constants.h"
#include "interpret/interpret.h"

#include <stdio.h>

enum {
  MOST_FRAMES = 1 << 20,
  MOST_STACK_SLOTS = 1 << 27,
  NOTED_CALLS = 4,
  FLUSH_INTERVAL = 1 << 22, // in instructions: a program that is stopped keeps what it has printed
};

static bool is_in_library(const Machine *self, const Op *op) {
  return self->symbols[true].module && op_is_inside(op, self->symbols[true].module);
}

// The op at hand, and then the calls that led to it. NULL past the outermost.
static const Op *op_at_depth(const Machine *self, size_t depth) {
  const Instruction *call = depth && depth <= self->frames.count
                                ? self->frames.items[self->frames.count - depth].call
                                : NULL;
  return !depth ? self->at : call ? call->op : NULL;
}

// The first from this depth on that has a place in the user's source.
static const Op *next_place(const Machine *self, size_t *depth) {
  const Op *op;
  do
    op = op_at_depth(self, (*depth)++);
  while (op && (!range_length(op->range) || is_in_library(self, op)));
  return op;
}

Range machine_place(const Machine *self) {
  const Op *op = next_place(self, &(size_t){0});
  return op ? op->range : (Range){0};
}

Diagnostic *machine_fail(Machine *self, const char *format, ...) {
  if (self->has_stopped)
    return NULL;
  self->has_stopped = self->has_failed = true;
  size_t depth = 0;
  const Op *op = next_place(self, &depth);
  va_list arguments;
  va_start(arguments, format);
  Diagnostic *error = diagnostics_vadd(self->diagnostics, CODE_RUN_FAULT,
                                       op ? op->range : (Range){0}, format, arguments);
  va_end(arguments);
  for (size_t i = 0; op && i < NOTED_CALLS; i++) {
    Range inner = op->range;
    op = next_place(self, &depth);
    // The call of an entry has the range of the whole function.
    if (op && (op->range.start > inner.start || op->range.end < inner.end))
      diagnostics_note(self->diagnostics, error, op->range, "in this call");
  }
  return error;
}

// With `byval`, the callee gets a copy of what the pointer leads to.
static void copy_by_value(Machine *self, const Function *callee) {
  Number *argument = self->slots;
  VEC_EACH (each, &op_body(callee->op)->arguments) {
    const Attr *type =
        named_attrs_find(signature_attrs(callee->op, "arg_attrs", (*each)->index), "llvm.byval");
    uint64_t size = type && type->kind == ATTR_TYPE ? footprint_of(self, type->type).size : 0;
    uint64_t copy = size ? memory_make(self, MEMORY_STACK, size) : 0;
    if (copy) {
      vec_push(&self->allocas, copy);
      self->alloca_bytes += size;
      memory_move(self, copy, (uint64_t)argument->integer, size);
      argument->integer = (int64_t)copy;
    }
    argument += footprint_of(self, (*each)->type).slots;
  }
}

void machine_call(Machine *self, Function *callee, const Instruction *call) {
  if (!callee->code)
    function_prepare(self, callee);
  size_t first = self->stack.count, own = call ? vec_last(&self->frames)->first_slot : 0;
  if (self->frames.count == MOST_FRAMES || first + callee->slots > MOST_STACK_SLOTS)
    machine_fail(self, "the program has run out of stack");
  if (self->has_stopped)
    return;
  vec_splice(&self->stack, first, 0, callee->constants, callee->slots + 1);
  Number *next = self->slots = self->stack.items + first;
  const Block *entry = op_body(callee->op);
  for (size_t i = 0; call && i < MIN(call->op->operand_count, entry->arguments.count); i++) {
    size_t count = (size_t)footprint_of(self, block_argument(entry, i)->type).slots;
    size_t given = (size_t)footprint_of(self, op_operand_type(call->op, i)).slots;
    memory_copy(next, self->stack.items + own + call->operands[i],
                MIN(count, given) * sizeof *next);
    next += count;
  }
  vec_push(&self->frames, (Frame){callee, call, first, self->allocas.count});
  self->next = callee->code;
  if (op_attr(callee->op, "arg_attrs"))
    copy_by_value(self, callee);
}

void machine_return(Machine *self, const Number *value) {
  const Frame frame = *vec_last(&self->frames);
  const Type *type = value ? op_operand_type(self->at, 0) : NULL;
  const uint64_t *global = map_get_pointer(&self->addresses, frame.function->op);
  if (global && type)
    memory_store(self, *global, type, value, true);
  memory_release_allocas(self, frame.first_alloca);
  self->frames.count--;
  self->stack.count = frame.first_slot;
  self->next = frame.call ? frame.call + 1 : NULL;
  if (!frame.call)
    return;
  self->slots = self->stack.items + vec_last(&self->frames)->first_slot;
  if (type)
    memory_copy(result(self, frame.call), value,
                (size_t)MIN(frame.call->slots, footprint_of(self, type).slots) * sizeof *value);
}

static void run(Machine *self, const Op *function, bool is_library) {
  machine_call(self, function_of(self, function, is_library), NULL);
  for (size_t count = 1; self->next && !self->has_stopped; count++) {
    const Instruction *instruction = self->next++;
    self->at = instruction->op;
    instruction->run(self, instruction);
    if (count % FLUSH_INTERVAL == 0)
      fflush(stdout);
  }
}

// A region gives its global's value, and may take the address of any other.
static void start_globals(Machine *self, const Module *module, bool is_library) {
  self->symbols[is_library] = symbol_table_new(module->root);
  EACH_OP (op, op_body(module->root))
    if (op_is(op, &LLVM_GLOBAL))
      global_place(self, op);
  EACH_OP (op, op_body(module->root)) {
    const uint64_t *address = map_get_pointer(&self->addresses, op);
    if (address && op_body(op))
      run(self, op, is_library);
    if (address && op_attr(op, "constant"))
      memory_allocation(self, *address)->kind = MEMORY_CONSTANT;
  }
}

static void machine_free(Machine *self) {
  VEC_EACH (allocation, &self->allocations)
    free(allocation->bytes);
  vec_free(&self->allocations);
  vec_free(&self->freed);
  vec_free(&self->allocas);
  vec_free(&self->frames);
  vec_free(&self->stack);
  vec_free(&self->scratch);
  map_free(&self->functions);
  map_free(&self->addresses);
  map_free(&self->footprints);
  symbol_table_free(&self->symbols[0]);
  symbol_table_free(&self->symbols[1]);
  arena_free(&self->arena);
}

bool interpret(const Module *module, const Module *library, Exchange *exchange,
               Diagnostics *diagnostics) {
  Machine self = {.diagnostics = diagnostics, .exchange = exchange};
  if (library)
    start_globals(&self, library, true);
  start_globals(&self, module, false);
  const Op *entry = symbol_table_find(&self.symbols[false], str_from("main"));
  if (op_is(entry, &LLVM_FUNC) && op_body(entry))
    run(&self, entry, false);
  else
    machine_fail(&self, "there is no 'main' to run");
  bool succeeded = !self.has_failed;
  machine_free(&self);
  return succeeded;
}
