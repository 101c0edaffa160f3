// The `custom<...>` directives that the formats of several dialects use.
#pragma once

#include "ir/text/format.h"

// TypedValue($value, type($result)): an attribute whose type is the result's too.
// SameOrSignature(functional-type(...)): one type for all where that is true, else a signature.
// DynamicIndexList($values, $integers): `[1, %n]`, with DYNAMIC where a value stands. A third
// argument says which entries are scalable, as in `[[4]]`.
extern const Directive TYPED_VALUE, SAME_OR_SIGNATURE, DYNAMIC_INDEX_LIST;
// These two are only for loaded ops.
// OptionalDynamicIndexList($values, $integers): the same, or nothing.
// AsyncDependencies(type($token), $dependencies): `async [%a, %b]`, or either half.
extern const Directive OPTIONAL_INDEX_LIST, ASYNC_DEPENDENCIES;

// Prints such a list, in which `marker` stands for the next of the operands.
void print_mixed_list(Printer *printer, const Op *op, const Element *arguments, int64_t marker);
