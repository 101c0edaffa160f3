// What the records of the linalg dialect's structured ops share.
#pragma once

#include "dialects/linalg.h"

#define LINALG_ITERATOR(kind) "#linalg.iterator_type<" kind ">"

// Whether an attribute tells the op's inputs from its outputs. For the others their number does.
bool linalg_has_segments(const OpInfo *info);
// Fills the region of a named op with these operands. `cast` is its attribute, or NULL.
void linalg_build_body(Builder *builder, const OpInfo *info, Region *region, Types operands,
                       const Attr *cast);
// Fills the region of a `linalg.map` or `linalg.reduce` with one op.
void linalg_build_short_body(Builder *builder, const OpInfo *info, Region *region, Types operands,
                             const OpInfo *payload);
void linalg_verify(Check *check, const Op *op);
