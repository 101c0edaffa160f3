// The program's memory. An address names its allocation, so a stray one never reaches another.
#include "interpret/machine.h"

#include <inttypes.h>

enum {

  MOST_ALLOCATIONS = 1 << 26,
  REMEMBERED_FREES = 1 << 18, // a use of memory that was freed before these may go unnoticed
};

#define LARGEST_ALLOCATION MIN(ALLOCATION_START / 2, SIZE_MAX / 4)

static uint64_t take_number(Machine *machine) {
  if (machine->freed.count - machine->next_freed <= REMEMBERED_FREES) {
    vec_push(&machine->allocations, (Allocation){0});
    return machine->allocations.count;
  }
  uint64_t number = machine->freed.items[machine->next_freed++];
  if (machine->next_freed > machine->freed.count / 2) {
    vec_splice(&machine->freed, 0, machine->next_freed, NULL, 0);
    machine->next_freed = 0;
  }
  return number;
}

uint64_t memory_make(Machine *machine, MemoryKind kind, uint64_t size) {
  // Not our own allocator, since a program may ask for too much and go on.
  uint8_t *bytes = size <= LARGEST_ALLOCATION && machine->allocations.count < MOST_ALLOCATIONS
                       ? calloc(2, (size_t)MAX(size, 1))
                       : NULL;
  if (!bytes)
    return 0;
  uint64_t number = take_number(machine);
  machine->allocations.items[number - 1] =
      (Allocation){bytes, size, kind, .made = machine_place(machine)};
  return (number << OFFSET_BITS) + ALLOCATION_START;
}

static void add_history(Machine *machine, Diagnostic *error, const Allocation *allocation) {
  if (!allocation->bytes && allocation->kind == MEMORY_HEAP)
    diagnostics_note(machine->diagnostics, error, allocation->freed, "it was freed here");
  if (range_length(allocation->made))
    diagnostics_note(machine->diagnostics, error, allocation->made, "it was allocated here");
}

void memory_release(Machine *machine, uint64_t address, MemoryKind kind) {
  Allocation *allocation = memory_allocation(machine, address);
  if (!allocation) {
    machine_fail(machine, "this frees a pointer that leads to no memory");
  } else if (allocation->kind != kind || memory_offset(address)) {
    add_history(machine, machine_fail(machine, "this frees memory that no alloc or malloc gave"),
                allocation);
  } else if (!allocation->bytes) {
    add_history(machine, machine_fail(machine, "this frees memory a second time"), allocation);
  } else {
    free(allocation->bytes);
    allocation->bytes = NULL;
    allocation->freed = machine_place(machine);
    vec_push(&machine->freed, (uint32_t)(address >> OFFSET_BITS));
  }
}

void memory_release_allocas(Machine *machine, size_t kept) {
  while (machine->allocas.count > kept) {
    uint64_t address = vec_pop(&machine->allocas);
    machine->alloca_bytes -= memory_allocation(machine, address)->size;
    memory_release(machine, address, MEMORY_STACK);
  }
}

Reach memory_reach(Machine *machine, uint64_t address, uint64_t size, bool writes) {
  const Allocation *allocation = memory_allocation(machine, address);
  const char *verb = writes ? "writes" : "reads";
  int64_t offset = memory_offset(address);
  Diagnostic *error = NULL;
  if (!allocation) {
    machine_fail(machine, "this %s through a pointer that leads to no memory", verb);
    return (Reach){0};
  }
  if (!allocation->bytes)
    error = machine_fail(machine, "this %s memory %s", verb,
                         allocation->kind == MEMORY_HEAP ? "that has been freed"
                                                         : "on the stack of a call that has ended");
  else if (offset < 0 || size > allocation->size || (uint64_t)offset > allocation->size - size)
    error = machine_fail(
        machine, "this %s %" PRIu64 " bytes at offset %" PRId64 " of memory that has %" PRIu64,
        verb, size, offset, allocation->size);
  else if (writes && allocation->kind == MEMORY_CONSTANT)
    error = machine_fail(machine, "this writes to a constant");
  else
    return (Reach){allocation->bytes + offset, allocation->bytes + allocation->size + offset};
  add_history(machine, error, allocation);
  return (Reach){0};
}

static int64_t member_count(const Type *type) {
  return type->info == &LLVM_STRUCT_TYPE  ? (int64_t)type->members.count
         : type->info == &LLVM_ARRAY_TYPE ? type->dims[0]
                                          : -1;
}

static const Type *member_type(const Type *type, int64_t member) {
  return llvm_member_type(type, &member, 1);
}

bool memory_load(Machine *machine, uint64_t address, const Type *type, Number *value,
                 bool is_tolerant) {
  bool is_written = true;
  for (int64_t i = 0; i < member_count(type); i++) {
    Footprint before = footprint_before(machine, type, i);
    is_written &= memory_load(machine, address + before.size, member_type(type, i),
                              value + before.slots, is_tolerant);
  }
  uint64_t size = footprint_of(machine, type).stored;
  Reach reach = member_count(type) < 0 ? memory_reach(machine, address, size, false) : (Reach){0};
  if (!reach.bytes)
    return is_written;
  value_decode(type, reach.bytes, value);
  is_written = !memchr(reach.written, false, (size_t)size);
  if (!is_written && !is_tolerant)
    add_history(machine, machine_fail(machine, "this reads memory that was never written"),
                memory_allocation(machine, address));
  return is_written;
}

void memory_store(Machine *machine, uint64_t address, const Type *type, const Number *value,
                  bool is_written) {
  for (int64_t i = 0; i < member_count(type); i++) {
    Footprint before = footprint_before(machine, type, i);
    memory_store(machine, address + before.size, member_type(type, i), value + before.slots,
                 is_written);
  }
  uint64_t size = footprint_of(machine, type).stored;
  Reach reach = member_count(type) < 0 ? memory_reach(machine, address, size, true) : (Reach){0};
  if (!reach.bytes)
    return;
  value_encode(type, value, reach.bytes);
  memset(reach.written, is_written, (size_t)size);
}

void memory_move(Machine *machine, uint64_t to, uint64_t from, uint64_t size) {
  Reach source = size ? memory_reach(machine, from, size, false) : (Reach){0};
  Reach target = source.bytes ? memory_reach(machine, to, size, true) : (Reach){0};
  if (!target.bytes)
    return;
  memmove(target.bytes, source.bytes, (size_t)size);
  memmove(target.written, source.written, (size_t)size);
}
