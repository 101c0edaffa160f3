// The `fold` hooks of the arith dialect.
#pragma once

#include "dialects/arith.h"

Value *arith_fold_integers(Builder *builder, Op *op);
Value *arith_fold_floats(Builder *builder, Op *op);
Value *arith_fold_comparison(Builder *builder, Op *op);
Value *arith_fold_select(Builder *builder, Op *op);
Value *arith_fold_signed_cast(Builder *builder, Op *op);
