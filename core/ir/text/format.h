// The format language of op records. One string says how an op is both read and printed.
//
// Text is printed as it stands; on reading, spaces do not matter and `->` may stand for `to`.
//
//   $operand            the next operand
//   $operands           the variadic operands, separated by commas
//   $typed_operands     ` %a, %b : T, U`, or nothing when there are none
//   $type(N)            the type of operand N; a negative N counts from the end
//   $result             the type of the result
//   $same               one type for all operands and the result
//   $signature          `(T, U) -> V`
//   $same_or_signature  the former where it is true, else the latter
//   $attrs              ` {a = 1}`: the attributes that no other directive shows, if any
//   $attr(NAME)         an attribute
//   $constant(NAME)     a typed attribute, whose type is the result's too
//   $symbol(NAME)       `@name`
//   $integer(NAME)      a bare integer
//   $integers(NAME)     `[1, 2]`
//   $keyword(NAME)      one of the record's `keywords`, stored as its position
//   $quoted(NAME)       the same, printed in quotes
//   $flags              ` fastmath<...>` or ` overflow<...>`, if any
//   $hint               a word such as `exact` that only allows optimizations: read, and not kept
//   $successor          `^label(%a : T)`
#pragma once

#include "ir/op.h"

void format_read(Reader *reader, Draft *draft, const char *format);
void format_print(Printer *printer, const Op *op, const char *format);
