// What the records of the linalg dialect's structured ops share.
#pragma once

#include "dialects/linalg.h"

// What a named op computes: the `data` of its record. With nothing set, it copies its input.
typedef struct {
  const OpInfo *function; // of its one input
  char sign;              // between its two inputs: + - * / or, for the larger and smaller, > <
  // Of a sum of products: a letter for each loop, and then the indices of each operand.
  const char *indices;
} Structure;

extern const AttrInfo LINALG_ITERATOR_TYPE, LINALG_TYPE_FN;

// Fills the region of a named op with these operands. `cast` is its attribute, or NULL.
void linalg_build_body(Builder *builder, const OpInfo *info, Region *region, Types operands,
                       const Attr *cast);
// Fills the region of a `linalg.map` or `linalg.reduce` with one op.
void linalg_build_short_body(Builder *builder, const OpInfo *info, Region *region, Types operands,
                             const OpInfo *payload, NamedAttrs attrs);
void linalg_verify(Check *check, const Op *op);
