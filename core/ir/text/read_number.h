// MLIR's numbers, for the readers of attributes.
#pragma once

#include "ir/attr.h"

// Reads the text of a number, without its sign, as a value of the type. Returns NULL, or what is
// wrong with it.
const char *number_from_text(Str text, bool is_negative, const Type *type, Number *number);
