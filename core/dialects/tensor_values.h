// Computes with dense values exactly as generated code does without `-opt`. These serve as the
// `evaluate` hooks of the tensor ops of several dialects.
#pragma once

#include "ir/op.h"

const Attr *evaluate_constant(const Evaluation *evaluation);
const Attr *evaluate_add(const Evaluation *evaluation);
const Attr *evaluate_subtract(const Evaluation *evaluation);
const Attr *evaluate_multiply(const Evaluation *evaluation);
const Attr *evaluate_divide(const Evaluation *evaluation);
const Attr *evaluate_negate(const Evaluation *evaluation);
const Attr *evaluate_transpose(const Evaluation *evaluation);
const Attr *evaluate_reshape(const Evaluation *evaluation);
const Attr *evaluate_matmul(const Evaluation *evaluation);

// One of `+ - * /` on two numbers of a type; `/` only on floats.
Number number_arithmetic(const Type *type, char sign, Number a, Number b);
