#include "passes/census.h"

#include "dialects/hello.h"
#include "dialects/linalg.h"
#include "dialects/scf.h"
#include "dialects/toy.h"
#include "passes/kernels/kernel.h"
#include "passes/toy/lowering.h"

static unsigned features_of_type(const Type *type) {
  return type->kind == TYPE_TENSOR     ? HAS_TENSORS
         : type->info == &TOY_INT_TYPE ? HAS_TOY_INTEGERS
                                       : 0;
}

static unsigned features_of_function(const Op *function) {
  unsigned features = 0;
  VEC_EACH (type, &function_type(function)->members)
    features |= features_of_type(*type);
  VEC_EACH (type, &function_type(function)->results)
    features |= features_of_type(*type);
  return features;
}

static unsigned features_of_toy(const Op *op) {
  if (toy_is_integer_op(op))
    return HAS_TOY_INTEGERS;
  bool is_lowered =
      op_is(op, &TOY_PARALLEL_CALL) ||
      (op_has_trait(op, OP_PRINTS) && !type_is_tensor_or_struct(op_operand_type(op, 0)));
  return is_lowered ? 0
                    : HAS_TOY_TENSORS | (op_is(op, &TOY_MATMUL) ? HAS_TOY_MATMUL : 0) |
                          (op_is(op, &TOY_WATCH) || op_is(op, &TOY_GRAD) ? HAS_TOY_GRAD : 0) |
                          (toy_lowers_to_linalg(op) ? HAS_TOY_MODELS : 0);
}

static unsigned features_of_op(const Op *op) {
  if (op_in_dialect(op, "toy"))
    return features_of_toy(op);
  if (op_in_dialect(op, "linalg"))
    return HAS_LINALG | (op_is(op, &LINALG_MATMUL) ? HAS_PRODUCTS : 0) |
           (op_attr(op, KERNEL) ? HAS_KERNELS : 0);
  if (op_in_dialect(op, "scf"))
    return HAS_SCF | (op_is(op, &SCF_PARALLEL) ? HAS_PARALLEL : 0);
  return op_in_dialect(op, "affine")  ? HAS_AFFINE
         : op_in_dialect(op, "tiny")  ? HAS_TINY
         : op_is(op, &HELLO_CONSTANT) ? HAS_HELLO
                                      : 0;
}

static unsigned count_features(const Module *module) {
  unsigned features = 0;
  bool has_toy_values = false;
  EACH_NESTED_OP (op, module->root) {
    bool is_known = !op_has_trait(op, OP_FOREIGN);
    if (is_known && op_in_dialect(op, "llvm"))
      continue;
    features |= HAS_NOT_LLVM;
    if (!is_known)
      continue;
    unsigned own = HAS_STANDARD_OPS | features_of_op(op);
    for (size_t i = 0; i < op->result_count; i++)
      own |= features_of_type(op->results[i].type);
    own |= op_has_trait(op, OP_FUNCTION) ? features_of_function(op) : 0;
    has_toy_values |= (own & HAS_TOY_TENSORS) && (own & HAS_TENSORS);
    features |= own;
  }
  // In a program of integers, the functions and calls are convert-toy-to-arith's to lower.
  return (features & HAS_TOY_INTEGERS) && !has_toy_values ? features & ~(unsigned)HAS_TOY_TENSORS
                                                          : features;
}

bool census_has(Census *self, unsigned features) {
  self->features = self->is_taken ? self->features : count_features(self->module);
  self->is_taken = true;
  return self->features & features;
}
