// What the loops and conditionals of the scf and affine dialects have in common.
#pragma once

#include "dialects/dialect.h"
#include "ir/text/printer.h"
#include "ir/text/reader.h"

// `(%a = %x, %b = %y)`: adds the names to `arguments`, and the values to the operands.
void read_initial_values(Reader *reader, Draft *draft, Arguments *arguments);
void print_initial_values(Printer *printer, const Op *op, size_t first_operand,
                          size_t first_argument);
// Gives the last operands and arguments their types.
void type_initial_values(Reader *reader, Draft *draft, Arguments *arguments, size_t count,
                         Types types);

// An optional `iter_args(%a = %x) -> (T)`.
void read_iter_args(Reader *reader, Draft *draft, Arguments *arguments);
void print_iter_args(Printer *printer, const Op *op);
// A single-block region after a space, and then the attributes.
void print_loop_body(Printer *printer, const Op *op, const char *elided);
// That the body takes `counters` of a type and then the results, which the last operands start.
void loop_verify(Check *check, const Op *op, size_t counters, const Type *counter_type);
bool loop_has_reductions(const Op *parallel);

// `-> (T) {...} else {...}`
void read_branches(Reader *reader, Draft *draft);
void print_branches(Printer *printer, const Op *op, const char *elided);
void branches_verify(Check *check, const Op *op);

// That a yield gives what its parent's results are.
void yield_verify(Check *check, const Op *op);

// The values that a loop's results start from.
Values loop_initial_values(Arena *arena, const Op *loop);
// Gives a new loop its body block. With no results, the block gets its terminator too.
void loop_add_body(Builder *builder, Op *loop, size_t counters);

static inline Value *loop_counter(const Op *loop) {
  return block_argument(op_body(loop), 0);
}
