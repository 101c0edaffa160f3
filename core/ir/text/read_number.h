// MLIR's numbers, for the readers of attributes.
#pragma once

#include "ir/attr.h"

// Reads the text of a number, without its sign, as a value of the type. Returns NULL, or what is
// wrong with it.
const char *number_from_text(Str text, bool is_negative, const Type *type, Number *number);
// Whether a Number can hold the values of the type. Those of others are kept as text.
bool number_holds(const Type *type);
Number number_from_bits(const Type *type, uint64_t bits);
