// Checks IR against the op records, and the rules that hold for all ops.
#pragma once

#include "ir/symbol.h"
#include "support/diagnostic.h"

// What a record's `verify` hook reports to. Only an op's first failure is reported.
struct Check {
  Context *context;
  Diagnostics *diagnostics;
  const Op *op;
  bool failed;
  Diagnostic *reported;
  bool gives_advice; // warnings too: the op is the user's, and no pass has run
};

// Returns whether all checks of this op have held so far. The message follows "'NAME' op ".
bool check_that(Check *self, bool holds, const char *format, ...) PRINTF_LIKE(3, 4);
// `what` names the thing whose type is `found`.
bool check_type(Check *self, const char *what, const Type *found, const Type *expected);
// The op's operands from `operands.first` on, against a list of types that `owner` asks for.
bool check_operand_types(Check *self, Segment operands, Types expected, const char *owner);
bool check_result_types(Check *self, Types expected, const char *owner);

// That the region is one block with these arguments.
bool check_single_block(Check *self, size_t region, Types arguments);

// Checks an op and all inside it, but for its uses of symbols. It passes over the ops that are
// marked as sound, and marks those that it finds so.
void verify_changes(Context *context, Op *op, Diagnostics *diagnostics);
// Takes that mark from an op, and from those around it.
void verify_forget(Op *op);
// Whether the op alone would be right if it had this record. `errors` may be NULL.
bool verify_as(Context *context, Op *op, const OpInfo *info, Diagnostics *errors);
// `definition` is what the op's symbol names in its module, or NULL.
Diagnostic *verify_symbol_use(Context *context, const Op *op, const Op *definition,
                              Diagnostics *diagnostics);
// Checks the symbols of a module op, and of those inside it.
void verify_symbols(Context *context, Op *module, Diagnostics *diagnostics);
bool verify_module(Module *module, Diagnostics *diagnostics);
