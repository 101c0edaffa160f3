#include "dialects/memref.h"
#include "passes/kernels/rows.h"

enum { MOST_MEMBERS = 32, FEWEST_ROWS = 4 };

static bool are_alike(const Kernel *kernel, size_t a, size_t b) {
  bool alike = loops_have(kernel->reduced, a) == loops_have(kernel->reduced, b);
  VEC_EACH (operand, &kernel->operands)
    alike &= loops_have(operand->loops, a) == loops_have(operand->loops, b);
  return alike;
}

// The first loops, as far as they are parallel and could be one.
static size_t leading_loops(const Kernel *kernel) {
  size_t count = 0;
  while (count < kernel->sizes.rank && !loops_have(kernel->reduced, count) &&
         are_alike(kernel, 0, count))
    count++;
  return count;
}

RowGroup row_group_start(Arena *arena, const Kernel *first) {
  RowGroup self = {.row_loops = leading_loops(first)};
  arena_push(arena, &self.members, *first);
  map_put_pointer(&self.written, memref_root(kernel_output(first)->value), first->op);
  return self;
}

// What one row writes, only that row may touch. A view might have its rows elsewhere.
static bool keeps_to_rows(const Kernel *kernel, const Value *root) {
  VEC_EACH (operand, &kernel->operands)
    if (memref_root(operand->value) == root &&
        (operand->value != root || !loops_have(operand->loops, 0)))
      return false;
  return true;
}

bool row_group_join(RowGroup *self, Arena *arena, const Kernel *next) {
  const Kernel *first = self->members.items;
  size_t loops = 0;
  int64_t rows = 1;
  while (loops < MIN(self->row_loops, leading_loops(next)) &&
         first->sizes.dims[loops] == next->sizes.dims[loops])
    rows *= first->sizes.dims[loops++];
  const Value *output = memref_root(kernel_output(next)->value);
  bool fits =
      rows >= FEWEST_ROWS && self->members.count < MOST_MEMBERS && keeps_to_rows(next, output);
  bool is_related = false;
  VEC_EACH (member, &self->members) {
    const Value *written = memref_root(kernel_output(member)->value);
    fits &= keeps_to_rows(member, output) && keeps_to_rows(member, written) &&
            keeps_to_rows(next, written);
    VEC_EACH (operand, &next->operands)
      is_related |= operand->value == written;
  }
  // One with no inputs is the start of a reduction, which follows it.
  if (!fits || !(is_related || next->operands.count == 1))
    return false;
  self->row_loops = loops;
  arena_push(arena, &self->members, *next);
  map_put_pointer(&self->written, output, next->op);
  return true;
}

bool row_group_owns(const RowGroup *self, const Value *buffer) {
  if (!op_is(buffer->op, &MEMREF_ALLOC) || !map_get_pointer(&self->written, buffer) ||
      buffer->op->block != self->members.items[0].op->block)
    return false;
  EACH_USE (use, buffer) {
    bool is_ours = op_is(use->user, &MEMREF_DEALLOC);
    VEC_EACH (member, &self->members)
      is_ours |= member->op == use->user;
    if (!is_ours)
      return false;
  }
  return true;
}

static LoopSet renumber(LoopSet loops, const size_t *merged, size_t count) {
  LoopSet renumbered = 0;
  for (size_t i = 0; i < count; i++)
    renumbered |= (LoopSet)loops_have(loops, i) << merged[i];
  return renumbered;
}

Kernel kernel_with_merged_loops(Arena *arena, const Kernel *kernel, size_t row_loops) {
  Kernel self = {.op = kernel->op};
  size_t merged[LIMIT_RANK], count = kernel->sizes.rank;
  for (size_t i = 0; i < count; i++) {
    if (i == 0 || i == row_loops || !are_alike(kernel, i - 1, i))
      self.sizes.dims[self.sizes.rank++] = 1;
    merged[i] = self.sizes.rank - 1;
    self.sizes.dims[merged[i]] *= kernel->sizes.dims[i];
  }
  self.reduced = renumber(kernel->reduced, merged, count);
  VEC_EACH (operand, &kernel->operands)
    arena_push(arena, &self.operands,
               (KernelOperand){operand->value, renumber(operand->loops, merged, count)});
  return self;
}

Shape kernel_operand_shape(const Kernel *kernel, KernelOperand operand) {
  Shape shape = {0};
  for (size_t i = 0; i < kernel->sizes.rank; i++)
    if (loops_have(operand.loops, i))
      shape.dims[shape.rank++] = kernel->sizes.dims[i];
  return shape;
}
