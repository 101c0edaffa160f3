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
  X(TOY_ABS) \
  X(TOY_EXP) \
  X(TOY_LOG) \
  X(TOY_SQRT) \
  X(TOY_TANH) \
  X(TOY_SIN) \
  X(TOY_COS) \
  X(TOY_MAXIMUM) \
  X(TOY_MINIMUM) \
  X(TOY_POW) \
  X(TOY_GREATER) \
  X(TOY_SUM) \
  X(TOY_MAX) \
  X(TOY_MEAN) \
  X(TOY_BROADCAST) \
  X(TOY_REPEAT) \
  X(TOY_YIELD) \
  X(TOY_WATCH) \
  X(TOY_GRAD) \
  X(TOY_INPUT) \
  X(TOY_OUTPUT) \
  X(TOY_PRINT) \
  X(TOY_PRINT_RESULT) \
  X(TOY_STRUCT_CONSTANT) \
  X(TOY_STRUCT_MAKE) \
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

// On a parameter: a size or a name for each of its dimensions, such as [1, "m"].
#define TOY_NAMED_SHAPE "toy.shape"

// For the two shapes of a `toy.repeat`'s state.
#define TOY_STATE_CHANGES "repeat needs a function that keeps the state's shape, but %s becomes %s"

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
// Adds the tensors in a value, which may be a struct.
void flatten_struct(Builder *builder, Value *value, ValueList *leaves);
// The reverse: a value of the type, from the next of those tensors.
Value *build_from_leaves(Builder *builder, const Type *type, Value *const **next);

// The axis of a reduction, counted from the first, or -1 for all. Its operand must have that axis.
int64_t toy_reduced_axis(const Op *op, size_t rank);

// NULL if the parameter's dimensions have no names.
const Attr *toy_named_shape(const Op *function, size_t index);
// `<1, m>`
void toy_named_shape_print(Text *out, const Attr *shape);
// Changes with those; 0 if no parameter has any.
uint64_t toy_named_shapes_hash(const Op *function);
// Whether the inference's operands fit the named shapes of its op, which is a function.
bool toy_match_named_shapes(Inference *inference);

typedef struct {
  Values gradients; // one for each watched value
  Op *obstacle;     // instead of them: an op on the way that has no derivative
} Gradients;

// Builds the gradients of a scalar, by going back from it to the watched values, in their block.
Gradients build_gradients(Builder *builder, Value *scalar, Values watched);
