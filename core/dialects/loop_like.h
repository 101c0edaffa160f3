// What the loops and conditionals of several dialects have in common.
#pragma once

#include "dialects/dialect.h"
#include "ir/text/printer.h"
#include "ir/text/reader.h"

// `(%a = %x, %b = %y)`: adds the names to `arguments`, and the values to the operands.
void read_initial_values(Reader *reader, Draft *draft, Arguments *arguments);
void print_initial_values(Printer *printer, const Op *op, size_t first_operand,
                          size_t first_argument);

// `(%i, %j)`
Arguments read_counters(Reader *reader, Draft *draft);
// An optional `-> (T)`.
void read_arrow_results(Reader *reader, Draft *draft);
void print_arrow_results(Printer *printer, const Op *op);
// An optional `keyword(%a = %x) -> (T)`.
void read_carried_values(Reader *reader, Draft *draft, Arguments *arguments, const char *keyword);
void print_carried_values(Printer *printer, const Op *op, const char *keyword);
// A single-block region after a space, and then the attributes.
void print_loop_body(Printer *printer, const Op *op, const char *elided);
// That the body takes so many indices, and nothing else.
void check_counters(Check *check, size_t count);
// That the body takes `counters` of a type and then the results, which the last operands start.
void loop_verify(Check *check, const Op *op, size_t counters, const Type *counter_type);
// `{indexing_maps = [...], iterator_types = [...]}`. `iterator` is the record of the latter's
// items.
void read_loop_traits(Reader *reader, Draft *draft, const AttrInfo *iterator);
void print_loop_traits(Printer *printer, const Op *op);
void check_iterator_types(Check *check, const AttrInfo *iterator);

// `-> (T) {...} else {...}`
void read_branches(Reader *reader, Draft *draft);
void print_branches(Printer *printer, const Op *op, const char *elided);
void branches_verify(Check *check, const Op *op);

// That a yield gives what its parent's results are; the first also that it is the parent's kind.
void yield_verify(Check *check, const Op *op);
void check_yielded_types(Check *check, const Op *op);

// The values that a loop's results start from.
Values loop_initial_values(Arena *arena, const Op *loop);
// Gives a new loop its body block. With no results, the block gets its terminator too.
void loop_add_body(Builder *builder, Op *loop, size_t counters);

static inline Value *loop_counter(const Op *loop) {
  return block_argument(op_body(loop), 0);
}
