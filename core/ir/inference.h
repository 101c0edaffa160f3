// Runs an op's shape rule, for the editor's analysis and the shape inference pass alike.
#pragma once

#include "ir/op.h"
#include "support/diagnostic.h"

// The type of the op's result for these operand types, checked against the type that it declares
// and against the limit on elements. After an error, and for an unknown operand, it is unknown.
const Type *infer_result_type(Context *context, const Op *op, Types operands,
                              Diagnostics *diagnostics);

// The better known of two compatible types.
const Type *type_refine(const Type *declared, const Type *inferred);
