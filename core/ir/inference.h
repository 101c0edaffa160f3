// Runs an op's shape rule, for the editor's analysis and the shape inference pass alike.
#pragma once

#include "ir/op.h"
#include "support/diagnostic.h"

// The type of the op's result for these operand types, checked against the type that it declares
// and against the limit on elements. After an error, and for an unknown operand, it is unknown.
const Type *infer_result_type(Context *context, const Op *op, Types operands,
                              Diagnostics *diagnostics);

// Lets the same rules say what must hold for all sizes. See analysis/sizes.h.
struct SizeSolver {
  bool (*equate)(SizeSolver *self, int64_t a, int64_t b);
  int64_t (*size)(SizeSolver *self, int64_t dimension);
  const Type *(*give_rank)(SizeSolver *self, const Type *unranked, size_t rank);
};

enum {
  SIZE_FREE = -1,  // it may turn out to be anything; in a rule's result, a new such size
  SIZE_NAMED = -2, // the rule must hold whatever it is
};

// A dimension's size, or one of those two.
int64_t inference_size(Inference *self, int64_t dimension);
// Whether two sizes are equal, or can be made so.
bool inference_equate(Inference *self, int64_t a, int64_t b);
bool inference_equate_shapes(Inference *self, const Type *a, const Type *b);
// An operand that must have this rank. It may still be unranked, or have another.
const Type *inference_operand_of_rank(Inference *self, size_t index, size_t rank);

// The better known of two compatible types.
const Type *type_refine(const Type *declared, const Type *inferred);
