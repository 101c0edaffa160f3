// The records of the toy dialect's integer ops, and of the two that it shares with tensors.
#include "dialects/function_like.h"
#include "dialects/tensor_values.h"
#include "dialects/toy_rules.h"
#include "ir/text/printer.h"
#include "ir/text/reader.h"
#include "ir/verifier.h"

static const Constraint T_NUMBER = {CONSTRAINT_ANY_OF, CONSTRAINT_PARTS(&T_INTEGER, &T_TOY_INT)};
static const Constraint T_SUMMAND = {CONSTRAINT_ANY_OF, CONSTRAINT_PARTS(&T_F64_TENSOR, &T_NUMBER)};

bool toy_is_integer_op(const Op *op) {
  return op_is(op, &TOY_CONST) ||
         ((op_is(op, &TOY_ADD) || op_is(op, &TOY_SUB)) && op_result(op)->type->kind != TYPE_TENSOR);
}

// `5`, `5 : i32`, or `5 : i32 : !toy.int<32>`
static void read_const(Reader *reader, Draft *draft) {
  read_attrs(reader, draft);
  const Attr *value = read_attr(reader);
  const Type *type = value->type ? value->type : type_unknown(reader->builder.context);
  if (value->kind == ATTR_INTEGER && type->info == &TOY_INT_TYPE)
    value = attr_integer(reader->builder.arena, type_integer(reader->builder.context, type->width),
                         value->number.integer);
  draft_set(draft, "value", value);
  read_attrs(reader, draft);
  draft_add_result(draft, reader_accept(reader, ':') ? read_type(reader) : type);
}

static void print_const(Printer *printer, const Op *op) {
  const Attr *value = op_attr(op, "value");
  print_attrs(printer, op, " ", "value");
  print_text(printer, " ");
  attr_print(printer->out, value);
  if (value->type != op_result(op)->type)
    text_printf(printer->out, " : %s", op_result(op)->type->name);
}

static void verify_const(Check *check, const Op *op) {
  const Type *type = op_result(op)->type;
  int64_t value = op_integer_attr(op, "value", 0);
  bool fits = type->width >= 63 || !type->width ||
              (value >= -(INT64_C(1) << (type->width - 1)) && value < INT64_C(1) << type->width);
  check_that(check, fits, "has the value %lld, which does not fit in %s", (long long)value,
             type->name);
}

const OpInfo TOY_CONST = {
    .name = "toy.const",
    .summary = "An integer. Without a type it is an i64.",
    .example = "%a = toy.const 1 : i32 : !toy.int<32>",
    .traits = OP_PURE | OP_CONSTANT,
    .results = RESULT(&T_NUMBER),
    .attrs = ATTRS(REQUIRED("value", &A_INTEGER)),
    .read = read_const,
    .print = print_const,
    .verify = verify_const,
};

static void verify_sum(Check *check, const Op *op) {
  const Type *result = op_result(op)->type;
  bool is_integer = toy_is_integer_op(op);
  check_that(check, is_integer || op->operand_count == 2, "needs 2 tensors, but has %u",
             op->operand_count);
  for (size_t i = 0; i < op->operand_count; i++) {
    const Type *type = op_operand_type(op, i);
    check_that(check,
               is_integer ? type_is_compatible(type, result)
                          : constraint_holds(&T_F64_TENSOR, type),
               "needs operands like its result, %s, but has %s", result->name, type->name);
  }
}

const OpInfo TOY_ADD = {
    .name = "toy.add",
    .summary = "Adds two tensors element by element (equal shapes, or one a scalar), or any number "
               "of integers.",
    .example = "%c = toy.add %a, %b : tensor<2x2xf64>",
    .traits = TOY_TRAITS | OP_ELEMENTWISE,
    .operands = FIELDS(ONE("first", &T_SUMMAND), MANY("rest", &T_SUMMAND)),
    .results = RESULT(&T_SUMMAND),
    .format = "operands" FORMAT_SAME_OR_SIGNATURE,
    .data = "add",
    .verify = verify_sum,
    .infer = toy_infer_elementwise,
    .evaluate = evaluate_add,
    .derivative = toy_derive_identity,
};

const OpInfo TOY_SUB = {
    .name = "toy.sub",
    .summary = "Subtracts a tensor element by element (equal shapes, or one a scalar), or any "
               "number of integers from the first.",
    .example = "%c = toy.sub %a, %b : !toy.int<32>",
    .traits = TOY_TRAITS | OP_ELEMENTWISE,
    .operands = FIELDS(ONE("first", &T_SUMMAND), MANY("rest", &T_SUMMAND)),
    .results = RESULT(&T_SUMMAND),
    .format = "operands" FORMAT_SAME_OR_SIGNATURE,
    .data = "subtract",
    .verify = verify_sum,
    .infer = toy_infer_elementwise,
    .evaluate = evaluate_subtract,
    .derivative = toy_derive_sub,
};

const OpInfo TOY_CALL = {
    .name = "toy.call",
    .summary = "Calls a function with exactly the types that it declares.",
    .example = "%r = toy.call @sum(%a, %b) : (i32, i32) -> i32",
    .traits = OP_CALL,
    .operands = FIELDS(MANY("operands", &T_ANY)),
    .results = FIELDS(MANY("results", &T_ANY)),
    .attrs = ATTRS(REQUIRED("callee", &A_SYMBOL)),
    .format = FORMAT_CALL,
    .verify_symbol = call_verify_symbol,
};

const OpInfo TOY_RET = {
    .name = "toy.ret",
    .summary = "Leaves a function with exactly the types that it declares.",
    .example = "toy.ret %r : !toy.int<32>",
    .traits = OP_TERMINATOR | OP_RETURN | OP_REFINABLE,
    .operands = FIELDS(MANY("operands", &T_ANY)),
    .format = FORMAT_TERMINATOR,
    .verify = return_verify,
};
