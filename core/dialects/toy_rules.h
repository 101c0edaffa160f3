// The hooks of the toy dialect's records: shape rules in toy_shapes.c, rewrites in toy_rewrites.c.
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

Value *toy_cancel_transposes(Builder *builder, Op *op);
Value *toy_drop_transpose_of_vector(Builder *builder, Op *op);
Value *toy_reshape_constant(Builder *builder, Op *op);
Value *toy_merge_reshapes(Builder *builder, Op *op);
Value *toy_fold_cast(Builder *builder, Op *op);
Value *toy_fold_matmul(Builder *builder, Op *op);
Value *toy_fold_struct_access(Builder *builder, Op *op);
