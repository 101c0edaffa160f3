// How the affine dialect's ops write a map, named by its attribute, together with its operands.
#pragma once

#include "dialects/affine.h"

// `affine_map<...>(%d0)[%s0]`
void read_applied_map(Reader *reader, Draft *draft, const char *name);
void print_applied_map(Printer *printer, const Op *op, const char *name, size_t first_operand);
// `%i + 1, symbol(%n)`
void print_map_of_operands(Printer *printer, const Op *op, const char *name, size_t first_operand);
// Likewise, but each group of several results is `word(a, b)`.
void print_map_in_groups(Printer *printer, const Op *op, const char *name, size_t first_operand,
                         const Attr *sizes, const char *word);
void check_map_operands(Check *check, const char *name, Segment operands);
// Warns of one that may not be the dimension or symbol that it is.
void advise_on_map_operands(Check *check, const char *name, size_t first);
