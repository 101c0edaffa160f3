// What the ops that take a part of a memref or tensor, or reshape it, have in common.
#pragma once

#include "dialects/dialect.h"

extern const char *const SLICE_LISTS[3];
#define SLICE_ATTRS                                                                         \
  ATTRS(REQUIRED("static_offsets", ATTR_INTEGERS), REQUIRED("static_sizes", ATTR_INTEGERS), \
        REQUIRED("static_strides", ATTR_INTEGERS))

static inline bool may_equal(int64_t a, int64_t b) {
  return a == b || a == DYNAMIC || b == DYNAMIC;
}

// The offsets (0), sizes (1) or strides (2), and the operands for their DYNAMIC entries.
const Attr *slice_list(const Op *op, size_t which);
Segment slice_operands(const Op *op, size_t which);

void slice_read(Reader *reader, Draft *draft);
void slice_print(Printer *printer, const Op *op);
// That the first operand and the result are ranked, with one element type. False, too, when a type
// is not known.
bool slice_check_types(Check *check, const Op *op);
bool slice_check_lists(Check *check, const Op *op, size_t offsets, size_t rank);
// Returns the sizes.
Shape slice_check_bounds(Check *check, const Op *op, const Type *whole);

void expand_shape_read(Reader *reader, Draft *draft);
void expand_shape_print(Printer *printer, const Op *op);
// For `collapse_shape` and `expand_shape`.
void reshape_verify(Check *check, const Op *op);
