// The hooks of the toy dialect's records: shape rules in toy_shapes.c, rewrites in toy_rewrites.c,
// and derivatives in toy_derivatives.c.
#pragma once

#include "dialects/toy.h"

const Type *toy_infer_constant(Inference *inference);
// For any number of operands. The record's `data` is a verb for its message, or NULL.
const Type *toy_infer_elementwise(Inference *inference);
const Type *toy_infer_transpose(Inference *inference);
const Type *toy_infer_reshape(Inference *inference);
const Type *toy_infer_cast(Inference *inference);
const Type *toy_infer_matmul(Inference *inference);
const Type *toy_infer_struct_access(Inference *inference);
const Type *toy_infer_struct_make(Inference *inference);
const Type *toy_infer_reduction(Inference *inference);
const Type *toy_infer_broadcast(Inference *inference);
const Type *toy_infer_grad(Inference *inference);

Value *toy_cancel_transposes(Builder *builder, Op *op);
Value *toy_drop_transpose_of_vector(Builder *builder, Op *op);
Value *toy_reshape_constant(Builder *builder, Op *op);
Value *toy_merge_reshapes(Builder *builder, Op *op);
Value *toy_fold_cast(Builder *builder, Op *op);
Value *toy_fold_matmul(Builder *builder, Op *op);
Value *toy_fold_struct_access(Builder *builder, Op *op);
Value *toy_access_made_struct(Builder *builder, Op *op);

typedef Value *Derivative(Builder *builder, const Op *op, size_t operand, Value *gradient);

// Of an op that is linear, and its own transpose: the same op on the gradient.
Derivative toy_derive_self_adjoint;
Derivative toy_derive_identity, toy_derive_nothing, toy_derive_sub, toy_derive_mul, toy_derive_div,
    toy_derive_reshape, toy_derive_matmul, toy_derive_abs, toy_derive_exp, toy_derive_log,
    toy_derive_sqrt, toy_derive_tanh, toy_derive_sin, toy_derive_cos, toy_derive_extreme,
    toy_derive_pow, toy_derive_sum, toy_derive_max, toy_derive_mean, toy_derive_broadcast;

// For derivatives: an op with the shape that its rule gives.
Value *build_toy(Builder *builder, const OpInfo *info, Values operands);
Value *build_toy_filled(Builder *builder, const Type *type, double number);
