// The interpreter's state. A value is a run of slots, one for each number or pointer in it.
#pragma once

#include "dialects/llvm.h"
#include "ir/exchange.h"
#include "support/diagnostic.h"

typedef struct Machine Machine;
typedef struct Instruction Instruction;
typedef void Handler(Machine *machine, const Instruction *self);

// An op, with all that can be worked out before it runs.
struct Instruction {
  Handler *run;
  const Op *op;
  const uint32_t *operands; // the first slot of each
  uint32_t result, slots;   // likewise, and how many it has
  int64_t number;           // these two are the handler's own
  const void *data;
  Handler *fallback; // of a shortcut, for when it finds anything unusual
};

typedef struct {
  const Op *op;
  bool is_library;
  const Instruction *code; // NULL until the first call
  uint32_t slots;          // its arguments come first
  Number *constants;       // what each frame starts with
} Function;

typedef struct {
  const Function *function;
  const Instruction *call; // that made it; NULL for the outermost
  size_t first_slot, first_alloca;
} Frame;

typedef enum { MEMORY_HEAP, MEMORY_STACK, MEMORY_GLOBAL, MEMORY_CONSTANT } MemoryKind;

typedef struct {
  uint8_t *bytes; // and as many more that say which were written; NULL once it is freed
  uint64_t size;
  MemoryKind kind;
  Range made, freed;
} Allocation;

struct Machine {
  Arena arena;
  Diagnostics *diagnostics;
  Exchange *exchange;
  SymbolTable symbols[2];               // the program's and the library's
  Map functions, addresses, footprints; // by op, by global and by type
  bool has_stopped, has_failed;

  const Op *at; // that is being prepared or run
  const Instruction *next;
  Vec(Frame) frames;
  Vec(Number) stack, scratch;
  Number *slots; // of the innermost frame

  Vec(Allocation) allocations;
  Vec(uint32_t) freed; // their numbers, of which the oldest are used again
  size_t next_freed;
  Vec(uint64_t) allocas;
  uint64_t alloca_bytes;
};

static inline Number *operand(const Machine *machine, const Instruction *self, size_t index) {
  return machine->slots + self->operands[index];
}

static inline Number *result(const Machine *machine, const Instruction *self) {
  return machine->slots + self->result;
}

// Where the user's source has the op at hand, or the call that led to it.
Range machine_place(const Machine *self);
// Stops the program. Returns NULL if it has stopped already.
Diagnostic *machine_fail(Machine *self, const char *format, ...) PRINTF_LIKE(2, 3);
void machine_call(Machine *self, Function *callee, const Instruction *call);
void machine_return(Machine *self, const Number *value);

// Each of these gives the instruction its handler, if the op is one of its kind.

bool prepare_arithmetic(Instruction *self);
bool prepare_access(Machine *machine, Instruction *self);
bool prepare_offset(Machine *machine, Instruction *self);
bool prepare_library_call(Instruction *self);
// If `self` is an offset and `before` only computes a part of it, has `self` do that too.
bool offset_absorb(Instruction *self, const Instruction *before);
// Gives a prepared instruction a faster handler, if it is of a kind that loops spend their time in.
void instruction_take_shortcut(Instruction *self);
void function_prepare(Machine *machine, Function *self);
Function *function_of(Machine *machine, const Op *op, bool is_library);

// How a type lies in slots, and in memory.
typedef struct {
  uint64_t slots, size, alignment;
  uint64_t stored; // of its size, without the padding at the end
} Footprint;

Footprint footprint_of(Machine *machine, const Type *type);
// Of a struct's or an array's member: where it starts in both.
Footprint footprint_before(Machine *machine, const Type *type, int64_t member);
// Rounds or wraps a number to its type, which may be a pointer or a 16-bit float.
Number value_fit(const Type *type, Number number);
// Between a number, pointer or vector and its bytes.
void value_encode(const Type *type, const Number *value, uint8_t *bytes);
void value_decode(const Type *type, const uint8_t *bytes, Number *value);

// An address has its allocation's number in its high bits. It is 0 if there is no room.
uint64_t memory_make(Machine *machine, MemoryKind kind, uint64_t size);
void memory_release(Machine *machine, uint64_t address, MemoryKind kind);
void memory_release_allocas(Machine *machine, size_t kept);

enum { OFFSET_BITS = 36 };
// An allocation starts in the middle of its addresses, so that one before it is still its own.
#define ALLOCATION_START (UINT64_C(1) << (OFFSET_BITS - 1))

static inline int64_t memory_offset(uint64_t address) {
  return (int64_t)(address % (2 * ALLOCATION_START)) - (int64_t)ALLOCATION_START;
}

// NULL if the address has none.
static inline Allocation *memory_allocation(Machine *machine, uint64_t address) {
  uint64_t index = (address >> OFFSET_BITS) - 1;
  return index < machine->allocations.count ? &machine->allocations.items[index] : NULL;
}

typedef struct {
  uint8_t *bytes, *written; // NULL after an error
} Reach;

Reach memory_reach(Machine *machine, uint64_t address, uint64_t size, bool writes);
// False if a part was never written, which is an error unless `is_tolerant`.
bool memory_load(Machine *machine, uint64_t address, const Type *type, Number *value,
                 bool is_tolerant);
void memory_store(Machine *machine, uint64_t address, const Type *type, const Number *value,
                  bool is_written);
void memory_move(Machine *machine, uint64_t to, uint64_t from, uint64_t size);
