// What the ops that take a part of a memref or tensor, or reshape it, have in common.
#pragma once

#include "dialects/dialect.h"

extern const char *const SLICE_LISTS[3];
#define SLICE_ATTRS                                                                       \
  ATTRS(REQUIRED("static_offsets", &A_I64_ARRAY), REQUIRED("static_sizes", &A_I64_ARRAY), \
        REQUIRED("static_strides", &A_I64_ARRAY))

#define SLICE_OPERANDS(...) \
  FIELDS(__VA_ARGS__, MANY("offsets", &T_INDEX), MANY("sizes", &T_INDEX), MANY("strides", &T_INDEX))
#define FORMAT_SLICE " ``" FORMAT_LIST("offsets") FORMAT_LIST("sizes") FORMAT_LIST("strides")
#define FORMAT_INTO " attr-dict `:` type($source) `into` type($result)"
#define FORMAT_COLLAPSE "$source $reassociation" FORMAT_INTO
#define FORMAT_EXPAND \
  "$source $reassociation `output_shape`" FORMAT_LIST("output_shape") FORMAT_INTO

#define FORMAT_RESHAPE "$source `(` $shape `)`" FORMAT_SIGNATURE

size_t list_dynamic_count(const Attr *list);
// Each entry of such a list as a value: a constant, or the next operand from `first` on.
Values build_list_values(Builder *builder, const Op *op, const Attr *list, size_t first);
// The offsets (0), sizes (1) or strides (2), and the operands for their DYNAMIC entries.
const Attr *slice_list(const Op *op, size_t which);
Segment slice_operands(const Op *op, size_t which);

// That the first operand and the result are ranked, with one element type. False, too, when a type
// is not known.
bool slice_check_types(Check *check, const Op *op);
bool slice_check_lists(Check *check, const Op *op, size_t offsets, size_t rank);
// Returns the sizes.
Shape slice_check_bounds(Check *check, const Op *op, const Type *whole);
// That they are the part's, but for some of size 1.
void slice_check_sizes(Check *check, Shape sizes, const Type *part);

// For `collapse_shape` and `expand_shape`.
void reshape_verify(Check *check, const Op *op);
// For `reshape`, whose second operand lists the sizes.
void listed_shape_verify(Check *check, const Op *op);
