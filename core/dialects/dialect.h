// What the file of a dialect needs. A dialect's header lists its ops once, as `NAME_OPS(X)`.
#pragma once

#include "ir/attr_info.h"
#include "ir/rewriter.h"

#define DECLARE_OP(name) extern const OpInfo name;
#define OP_ADDRESS(name) &name,
#define OP_TABLE(list) ((const OpInfo *const[]){list(OP_ADDRESS) NULL})
#define TABLE(T, ...) ((const T *const[]){__VA_ARGS__, NULL})

// The ends of formats, and whole ones, that many ops share. ir/text/format.h has the language.
#define FORMAT_RESULT " attr-dict `:` type($result)"
#define FORMAT_FROM_TO " attr-dict `:` type($source) `to` type($result)"
#define FORMAT_SIGNATURE " attr-dict `:` functional-type(operands, results)"
#define FORMAT_SAME_OR_SIGNATURE \
  " attr-dict `:` custom<SameOrSignature>(functional-type(operands, results))"
#define FORMAT_BINARY "$lhs `,` $rhs" FORMAT_SAME_OR_SIGNATURE
#define FORMAT_CONSTANT "attr-dict custom<TypedValue>($value, type($result))"
#define FORMAT_CAST "$source" FORMAT_FROM_TO
#define FORMAT_TERMINATOR "attr-dict ($operands^ `:` type($operands))?"
#define FORMAT_CALL "$callee `(` operands `)`" FORMAT_SIGNATURE
#define FORMAT_PRINT "$input attr-dict `:` type($input)"
// `[1, %n]`: the operands NAME, and the attribute static_NAME.
#define FORMAT_LIST(name) " custom<DynamicIndexList>($" name ", $static_" name ")"

// Constraints that several dialects share. Each allows a vector or tensor too.
extern const Constraint T_BOOLS, T_INTEGERS, T_FIXED_INTEGERS, T_FLOATS;

// A `fold` hook, for an op that does nothing when its result has the type of its first operand.
Value *fold_same_type(Builder *builder, Op *op);

// A `result_type` hook, for an op that changes its second operand.
const Type *second_operand_type(Context *context, const Op *op);

// Likewise its first.
const Type *first_operand_type(Context *context, const Op *op);

// A `verify` hook, for an op that has an operand for each element of its result.
void from_elements_verify(Check *check, const Op *op);
// That the op stands directly in a module.
void check_in_module(Check *check, const Op *op);

// A registry with every built-in dialect.
Registry *dialects_new_registry(void);
