// Neighbouring kernels on buffers that can take their rows one after the other.
#pragma once

#include "passes/kernels/kernel.h"

typedef struct {
  Vec(Kernel) members;
  size_t row_loops; // how many of each member's first loops count the rows
  Map written;      // the buffers that members write
} RowGroup;

// Kernels that join are as the IR has them. The caller frees `written`.
RowGroup row_group_start(Arena *arena, const Kernel *first);
bool row_group_join(RowGroup *self, Arena *arena, const Kernel *next);
// Whether nothing but the members needs what is in the buffer.
bool row_group_owns(const RowGroup *self, const Value *buffer);

// The same work with the fewest loops: neighbours that all operands treat alike become one. The
// first `row_loops` become one whatever follows. Its operands are still the buffers as they are.
Kernel kernel_with_merged_loops(Arena *arena, const Kernel *kernel, size_t row_loops);
// The shape that an operand has in a kernel's eyes.
Shape kernel_operand_shape(const Kernel *kernel, KernelOperand operand);
