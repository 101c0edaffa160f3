// What the standard pipeline asks about a module, to choose the passes that it needs.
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
  HAS_MANY_NESTS = 1 << 9,
  HAS_PARALLEL = 1 << 10,
  HAS_POOLABLE = 1 << 11,
  HAS_SCF = 1 << 12,
  HAS_STANDARD_OPS = 1 << 13, // anything that we know, above the llvm dialect
  HAS_NOT_LLVM = 1 << 14,
  HAS_LONG_FUNCTION = 1 << 15,
} Feature;

// It walks the module only as far as the questions need, and the module must not change meanwhile.
typedef struct {
  const Module *module;
  unsigned features;
  bool is_taken;
} Census;

// Whether it has any of the features.
bool census_has(Census *self, unsigned features);

// The questions that a pass answers for itself.

// The function with a body that has this name, or NULL.
Op *module_entry(const Module *module, const char *name);
bool entry_needs_preparing(const Module *module, const PassOptions *options);
bool function_is_exportable(const Op *op);
bool module_has_exports(const Module *module);
bool function_has_many_nests(const Op *function);
bool function_is_long(const Op *function);
bool function_wants_pool(const Op *function);

// `canonicalize` as the pipeline without -opt needs it: no product is reassociated.
extern const Pass CANONICALIZE_IN_ORDER;
