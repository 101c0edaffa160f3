// A kernel is a `linalg.generic` that Toy has made. Its output overlaps none of its inputs, and its
// maps are so simple that a set of loops says all of one:
//
//   - no loop runs only once, and a dimension of size 1 has the index 0;
//   - an operand's other dimensions follow its loops, in their order.
//
//   toy-to-linalg                  makes them
//   linalg-fuse-elementwise-ops    computes a value where it is used, in place of a tensor for it
//   linalg-fuse-rows               has neighbours take a few rows at a time, on several threads
//   linalg-vectorize               turns the innermost loop into vectors
#pragma once

#include "passes/pass.h"

#define KERNEL "toy.kernel"
// On the kernels that linalg-fuse-rows has cut to size, and on its loops around them.
#define KERNEL_TILE "toy.tile"
// On one that follows a product, and is to be cut up with it.
#define KERNEL_EPILOGUE "toy.epilogue"
// On the loop of a `toy.repeat`. Passes look into it as they do into a function.
#define REPEAT_LOOP "toy.repeat"

typedef unsigned LoopSet; // a bit for each

typedef struct {
  Value *value;
  LoopSet loops;
} KernelOperand;

typedef struct {
  Op *op;      // whose body it has; NULL while it is being put together
  Shape sizes; // of the loops
  LoopSet reduced;
  Vec(KernelOperand) operands; // the output is the last
} Kernel;

bool kernel_match(Arena *arena, Op *op, Kernel *kernel);
// With an empty body. Loops of size 1 are left out.
Op *build_kernel(Builder *builder, const Kernel *kernel);
// With a copy of the body of its `op`.
Op *build_kernel_copy(Builder *builder, const Kernel *kernel);
// One that sets each element to a number.
Op *build_fill_kernel(Builder *builder, Value *output, double number);
// The same kernel on a part of one loop's range. Its operands must be buffers.
Kernel kernel_slice(Builder *builder, const Kernel *kernel, size_t loop, Value *start,
                    int64_t size);

// The op that joins an element to a reduction's total, and what the total starts as.
typedef struct {
  const OpInfo *op;
  double start;
} Combiner;

// Its `op` is NULL unless the order of the elements is free.
Combiner kernel_combiner(const Kernel *kernel);

// vectorize.c. Whether a kernel that reduces nothing takes only a few instructions for a vector.
bool kernel_is_light(const Kernel *kernel);
// One vector of such a kernel's result, from these counters on. `output` stands for what its
// output holds there.
Value *build_kernel_vector(Builder *builder, const Kernel *kernel, Values counters, int64_t used,
                           Value *output);

static inline LoopSet all_loops(size_t count) {
  return (1u << count) - 1;
}

static inline bool loops_have(LoopSet loops, size_t loop) {
  return loops >> loop & 1;
}

static inline KernelOperand *kernel_output(const Kernel *self) {
  return &self->operands.items[self->operands.count - 1];
}
