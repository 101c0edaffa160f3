// What the records of the linalg dialect's structured ops share.
#pragma once

#include "dialects/linalg.h"

#define LINALG_ITERATOR(kind) "#linalg.iterator_type<" kind ">"

// Fills the region of a named op with these operands.
void linalg_build_body(Builder *builder, const OpInfo *info, Region *region, Types operands);
void linalg_verify(Check *check, const Op *op);
