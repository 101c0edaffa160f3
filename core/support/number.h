// Decimal numbers, read and written exactly.
#pragma once

#include "support/text.h"

// The length of the unsigned decimal (`1`, `1.5`, `5.`, `.5`, `1e-3`) that starts the text, or 0.
size_t number_length(Str text);
// The nearest double to such a decimal; infinity when it is too large.
double number_parse(Str text);
// Reads decimal digits, or hexadecimal ones after `0x`. False for anything else, and on overflow.
bool number_parse_unsigned(Str text, uint64_t *value);

// A count, as in 40,000.
void number_print_grouped(Text *out, double count);
// The shortest decimal that reads back as this finite value, as a float when `single`.
void number_print_shortest(Text *out, double value, bool single);
// MLIR's spelling of a finite value: `%.6e` when that is exact, else the shortest with a point.
void number_print_exact(Text *out, double value, bool single);
