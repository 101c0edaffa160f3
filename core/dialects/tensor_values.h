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

const Attr *evaluate_broadcast(const Evaluation *evaluation);

// For such hooks, on f64. A reduction is over the dimensions that its result has lost.
const Attr *evaluate_each(const Evaluation *evaluation, double (*function)(double));
const Attr *evaluate_pairs(const Evaluation *evaluation, double (*function)(double, double));
const Attr *evaluate_reduction(const Evaluation *evaluation, double (*combine)(double, double),
                               double start, bool divides);

// One of `+ - * /` on two numbers of a type; `/` only on floats.
Number number_arithmetic(const Type *type, char sign, Number a, Number b);
