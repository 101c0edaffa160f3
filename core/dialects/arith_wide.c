// The arith dialect's ops with a second result, or with a scale.
#include "dialects/arith.h"

#include "ir/text/format.h"
#include "ir/verifier.h"

static void verify_extended(Check *check, const Op *op) {
  const Type *type = op_result(op)->type;
  check_type(check, "operand #0", op_operand_type(op, 0), type);
  check_type(check, "operand #1", op_operand_type(op, 1), type);
  if (type->kind != TYPE_UNKNOWN)
    check_type(check, "result #1", op->results[1].type,
               op_is(op, &ARITH_ADDUI_EXTENDED)
                   ? type_with_element(check->context, type, type_integer(check->context, 1))
                   : type);
}

static void read_extended(Reader *reader, Draft *draft) {
  read_operand(reader, draft);
  reader_expect(reader, ',');
  read_operand(reader, draft);
  read_attrs(reader, draft);
  reader_expect(reader, ':');
  const Type *type = read_type(reader);
  draft_type_operand(reader, draft, 0, type);
  draft_type_operand(reader, draft, 1, type);
  draft_add_result(draft, type);
  if (draft->info == &ARITH_ADDUI_EXTENDED) {
    reader_expect(reader, ',');
    type = read_type(reader);
  }
  draft_add_result(draft, type);
}

#define EXTENDED(id, mnemonic, what, shown, types)                                         \
  const OpInfo id = {.name = "arith." mnemonic,                                            \
                     .summary = (what),                                                    \
                     .example = "%low, %high = arith." mnemonic " %a, %b : " shown,        \
                     .traits = OP_PURE | OP_ELEMENTWISE,                                   \
                     .operands = FIELDS(ONE("lhs", &T_INTEGERS), ONE("rhs", &T_INTEGERS)), \
                     .results = FIELDS(ONE("low", &T_INTEGERS), ONE("high", &T_INTEGERS)), \
                     .format = "$lhs `,` $rhs attr-dict `:` " types,                       \
                     .read = read_extended,                                                \
                     .may_be_foreign = true,                                               \
                     .verify = verify_extended}

EXTENDED(ARITH_ADDUI_EXTENDED, "addui_extended", "The sum of unsigned integers, and its carry.",
         "i32, i1", "type($low) `,` type($high)");
EXTENDED(ARITH_MULSI_EXTENDED, "mulsi_extended", "Both halves of the product of signed integers.",
         "i32", "type($low)");
EXTENDED(ARITH_MULUI_EXTENDED, "mului_extended", "Both halves of the product of unsigned integers.",
         "i32", "type($low)");

static void verify_scaling(Check *check, const Op *op) {
  cast_verify(check, op);
  const Type *scale = op_operand_type(op, 1);
  if (!op_has_unknown_type(op))
    check_type(check, "the scale", scale,
               type_with_element(check->context, op_operand_type(op, 0), type_scalar(scale)));
}

#define SCALING(id, mnemonic, what, shown, how, rounding, ...)                                     \
  const OpInfo id = {.name = "arith." mnemonic,                                                    \
                     .summary = (what),                                                            \
                     .example = "%b = arith." mnemonic " %a, %scale : " shown,                     \
                     .traits = OP_PURE | OP_ELEMENTWISE,                                           \
                     .operands = FIELDS(ONE("source", &T_FLOATS), ONE("scale", &T_FLOATS)),        \
                     .results = RESULT(&T_FLOATS),                                                 \
                     .attrs = ATTRS(__VA_ARGS__),                                                  \
                     .format = "$source `,` $scale" rounding FORMAT_FASTMATH                       \
                               " attr-dict `:` type($source) `,` type($scale) `to` type($result)", \
                     .may_be_foreign = true,                                                       \
                     .data = &(const CastInfo){how},                                               \
                     .verify = verify_scaling}

SCALING(ARITH_SCALING_EXTF, "scaling_extf",
        "Widens a float, and multiplies it by the power of two in a scale.", "f16, f32 to f32",
        CAST_WIDENS, "", FASTMATH);
SCALING(ARITH_SCALING_TRUNCF, "scaling_truncf",
        "Divides a float by the power of two in a scale, and narrows it.", "f32, f32 to f16",
        CAST_NARROWS, FORMAT_ROUNDING, FASTMATH, ROUNDING);
