// Which kinds of ops and types a module has. The standard pipeline chooses its passes by that.
#pragma once

#include "passes/pass.h"

typedef enum {
  HAS_TOY_TENSORS = 1 << 0, // or functions, which a Toy program that does nothing still has
  HAS_TOY_MATMUL = 1 << 1,
  HAS_TOY_INTEGERS = 1 << 2,
  HAS_TINY = 1 << 3,
  HAS_HELLO = 1 << 4,
  HAS_TENSORS = 1 << 5,
  HAS_LINALG = 1 << 6,
  HAS_PRODUCTS = 1 << 7,
  HAS_AFFINE = 1 << 8,
  HAS_PARALLEL = 1 << 9,
  HAS_SCF = 1 << 10,
  HAS_STANDARD_OPS = 1 << 11, // anything that we know, above the llvm dialect
  HAS_NOT_LLVM = 1 << 12,
  HAS_TOY_MODELS = 1 << 13, // the toy ops that become kernels or loops
  HAS_TOY_GRAD = 1 << 14,
  HAS_KERNELS = 1 << 15,
} Feature;

// It walks the module at the first question, and the module must not change from then on.
typedef struct {
  const Module *module;
  unsigned features;
  bool is_taken;
} Census;

// Whether it has any of the features.
bool census_has(Census *self, unsigned features);
