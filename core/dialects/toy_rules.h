// The hooks of the toy dialect's records: shape rules in toy_shapes.c, rewrites in toy_rewrites.c.
#pragma once

#include "dialects/toy.h"

const Type *toy_infer_constant(Inference *inference);
const Type *toy_infer_elementwise(Inference *inference);
const Type *toy_infer_same(Inference *inference);
const Type *toy_infer_transpose(Inference *inference);
const Type *toy_infer_reshape(Inference *inference);
const Type *toy_infer_cast(Inference *inference);
const Type *toy_infer_matmul(Inference *inference);
const Type *toy_infer_struct_access(Inference *inference);

Value *toy_fold_transpose(Builder *builder, Op *op);
Value *toy_fold_reshape(Builder *builder, Op *op);
Value *toy_fold_cast(Builder *builder, Op *op);
Value *toy_fold_matmul(Builder *builder, Op *op);
Value *toy_fold_struct_access(Builder *builder, Op *op);
