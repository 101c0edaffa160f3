// The toy dialect: the tutorial's tensor ops, and the integer ops that share its name.
#pragma once

#include "dialects/dialect.h"

// clang-format off
#define TOY_OPS(X) \
  X(TOY_CONSTANT) \
  X(TOY_ADD) \
  X(TOY_SUB) \
  X(TOY_MUL) \
  X(TOY_DIV) \
  X(TOY_NEG) \
  X(TOY_TRANSPOSE) \
  X(TOY_RESHAPE) \
  X(TOY_CAST) \
  X(TOY_MATMUL) \
  X(TOY_PRINT) \
  X(TOY_PRINT_RESULT) \
  X(TOY_STRUCT_CONSTANT) \
  X(TOY_STRUCT_ACCESS) \
  X(TOY_FUNC) \
  X(TOY_GENERIC_CALL) \
  X(TOY_RETURN) \
  X(TOY_PARALLEL_CALL) \
  X(TOY_CONST) \
  X(TOY_CALL) \
  X(TOY_RET)
// clang-format on

TOY_OPS(DECLARE_OP)

// On a function that C will call. Its arguments do not overlap its result.
#define TOY_EXPORT "toy.export"

// On a function that is a piece of a very long one.
#define TOY_PART "toy.part"

// What a toy op that only computes has. Others add to it.
#define TOY_TRAITS (OP_PURE | OP_REFINABLE)

extern const TypeInfo TOY_STRUCT_TYPE, TOY_INT_TYPE;
extern const Constraint T_TOY_STRUCT, T_TOY_INT, T_TOY_VALUE; // a value is a tensor or a struct

static inline bool type_is_toy_struct(const Type *type) {
  return type->info == &TOY_STRUCT_TYPE;
}

static inline bool type_is_tensor_or_struct(const Type *type) {
  return type->kind == TYPE_TENSOR || type_is_toy_struct(type);
}

// tensor<*xf64>
const Type *toy_generic_type(Context *context);
// `toy.add` and `toy.sub` take tensors or integers; their result tells which.
bool toy_is_integer_op(const Op *op);
// A `toy.constant` for a dense value, or a `toy.struct_constant` of the type for an array.
Value *build_toy_constant(Builder *builder, const Attr *value, const Type *type);
Value *build_toy_struct_access(Builder *builder, Value *value, size_t index);
// The value as a tensor of the type, through a `toy.cast` if it has another.
Value *build_toy_cast(Builder *builder, Value *value, const Type *type);
