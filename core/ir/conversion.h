// Dialect conversion: rewrites every op that a target calls illegal, and changes types on the way.
//
// Where a converted value meets an op that is not converted yet, or the other way round, a cast
// joins the two types. Casts that cancel are removed at the end; the rest stay in the IR.
#pragma once

#include "ir/rewriter.h"
#include "support/diagnostic.h"

typedef struct Conversion Conversion;

typedef struct {
  const char *name;
  const OpInfo *op; // NULL matches any op
  // Builds the replacement before `op`, and replaces or erases it, or changes it in place. False
  // means that the pattern does not apply, or that it called conversion_fail.
  bool (*rewrite)(Conversion *conversion, Op *op);
  const OpInfo *to; // for rewrite functions that serve several ops
} Pattern;

typedef struct {
  const char *name; // of the pass, for messages
  // An op that the conversion must remove. A full conversion calls all but its target illegal.
  bool (*is_illegal)(Conversion *conversion, const Op *op);
  // The type that a value should have. NULL as a function keeps all types; as a result, it says
  // that the type has no conversion.
  const Type *(*convert_type)(Context *context, const Type *type);
  const OpInfo *cast;
  const Pattern *const *pattern_sets; // ends with NULL; each set ends with a zeroed pattern
  bool is_one_step; // all that it does belongs to the rule that the caller has named
} ConversionTarget;

struct Conversion {
  Builder builder; // placed before the op that a pattern is given
  Module *module;
  SymbolTable symbols;
  const ConversionTarget *target;
  const Pattern *pattern; // the one that is running
  Diagnostics *diagnostics;
  void *state; // the pass's own
  bool failed;
};

// Fails with an error that names the first illegal op that no pattern rewrites.
bool conversion_apply(Module *module, const ConversionTarget *target, void *state,
                      Diagnostics *diagnostics);

// Always false, for `return conversion_fail(...)`.
bool conversion_fail(Conversion *self, const Op *op, const char *format, ...) PRINTF_LIKE(3, 4);

// Why an opaque op cannot be compiled.
const char *opaque_op_obstacle(const Context *context, const Op *op);

const Type *conversion_type(Conversion *self, const Type *type);
Types conversion_types(Conversion *self, Types types);
// A value as its converted type.
Value *conversion_value(Conversion *self, Value *value);
Value *conversion_operand(Conversion *self, const Op *op, size_t index);
Values conversion_operands(Conversion *self, const Op *op);
// NULL, after failing, if the call names no function.
const Op *conversion_callee(Conversion *self, const Op *call);
// Replaces the op's results with values of their converted types, and erases it.
void conversion_replace(Conversion *self, Op *op, Values with);
// The same for one result. Always true, for a pattern to return.
bool replace_by_value(Conversion *self, Op *op, Value *value);
// A pattern, for an op whose result is its first operand once both are converted.
bool replace_by_operand(Conversion *self, Op *op);
// Gives a value its converted type in place; its present users keep seeing the old one.
void conversion_retype(Conversion *self, Value *value);
// Converts the arguments of every block in the op's regions.
void conversion_retype_blocks(Conversion *self, Op *op);
// Whether an operand, result, block argument or function signature has a type to convert.
bool conversion_changes_types(Conversion *self, const Op *op);

// A pattern that keeps the op, or makes it the pattern's `to`, with all of its types converted.
bool convert_in_place(Conversion *self, Op *op);
