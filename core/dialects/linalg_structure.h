// What the records of the linalg dialect's structured ops share.
#pragma once

#include "dialects/linalg.h"

// What a named op computes: the `data` of its record. With nothing set, it copies its input.
typedef struct {
  const OpInfo *function; // of its one input
  char sign;              // between its two inputs: + - * / or, for the larger and smaller, > <
  // Of a sum of products, or a pooling: a letter for each loop, and then the indices of each
  // operand that has any. `w+j` is a window, which the op's strides and dilations stretch.
  const char *indices;
  char pools; // how the first input joins the output, as a sign
  bool is_unsigned;
  bool has_zero_points; // two further inputs, which are subtracted from the first two
} Structure;

extern const AttrInfo LINALG_ITERATOR_TYPE, LINALG_TYPE_FN;

// Fills the region of a named op with these operands. `cast` is its attribute, or NULL.
void linalg_build_body(Builder *builder, const OpInfo *info, Region *region, Types operands,
                       const Attr *cast);
// Fills the region of a `linalg.map` or `linalg.reduce` with one op.
void linalg_build_short_body(Builder *builder, const OpInfo *info, Region *region, Types operands,
                             const OpInfo *payload, NamedAttrs attrs);
void linalg_verify(Check *check, const Op *op);

// The syntax of all named ops.
void linalg_read_named(Reader *reader, Draft *draft);
void linalg_print_named(Printer *printer, const Op *op);

#define STRUCTURED(more_traits, output_arity)                                \
  .traits = OP_STRUCTURED | (more_traits),                                   \
  .operands = FIELDS({"inputs", &T_ANY, ARITY_VARIADIC, .use = USE_READS},   \
                     {"outputs", &T_ANY, output_arity, .use = USE_WRITES}),  \
  .results = FIELDS(MANY("results", &T_TENSOR)), .regions = REGIONS("body"), \
  .terminator = &LINALG_YIELD, .verify = linalg_verify
