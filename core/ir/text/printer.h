// Writes verified IR as MLIR text.
#pragma once

#include "ir/symbol.h"
#include "support/source.h"

// A line of printed text, and the source that it came from.
typedef struct {
  size_t line;
  Range range;
} Origin;

typedef Vec(Origin) Origins;

typedef struct {
  bool generic;
  const Source *source; // when set, each op gets a `loc(...)` in `path`
  const char *path;
  Origins *origins; // filled when set
} PrintOptions;

void print_ir(Text *out, const Context *context, const Op *op, PrintOptions options);

// The rest is for the `print` hooks of op records.

struct Printer {
  Text *out;
  PrintOptions options;
  Registry *registry;
  Arena arena;
  struct NameScope *names;
  size_t indent, line;
};

typedef enum {
  REGION_PLAIN = 0,
  REGION_SHOW_ARGUMENTS = 1 << 0,  // of the entry block, under a label
  REGION_HIDE_TERMINATOR = 1 << 1, // when it has no operands
  REGION_HIDE_EMPTY = 1 << 2,      // an entry block with no ops and no arguments gets no label
} RegionStyle;

void print_text(Printer *self, const char *text);
const char *printer_value_name(const Printer *self, const Value *value);
void print_value(Printer *self, const Value *value);
void print_values(Printer *self, Values values);
void print_type(Printer *self, const Type *type);
void print_types(Printer *self, Types types);
// `(T, U) -> V`
void print_function_type(Printer *self, Types inputs, Types results);
void print_operands(Printer *self, const Op *op, Segment operands);
void print_operand_types(Printer *self, const Op *op, Segment operands);
// `%a, %b : T, U`
void print_typed_operands(Printer *self, const Op *op, Segment operands);
void print_result_types(Printer *self, const Op *op);
void print_signature(Printer *self, const Op *op);
// The prefix and a dictionary, unless no attribute is left once those in `elided` are.
void print_attrs(Printer *self, const Op *op, const char *prefix, const char *elided);
// The same for only the record's own attributes, in `<{...}>`, and for only the others.
void print_properties(Printer *self, const Op *op, const char *elided);
void print_discardable_attrs(Printer *self, const Op *op, const char *prefix);
// Within an op.
void print_new_line(Printer *self);
void print_label(Printer *self, const Block *block);

void print_region(Printer *self, const Region *region, unsigned style);

static inline Segment operands_from(const Op *op, size_t first) {
  return (Segment){first, op->operand_count - first};
}
