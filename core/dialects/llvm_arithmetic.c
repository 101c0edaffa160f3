// The llvm dialect's constants, arithmetic and casts.
#include "dialects/arith.h"
#include "dialects/llvm.h"
#include "ir/verifier.h"

enum { T_INTEGERS = T_INTEGER | T_ELEMENTWISE, T_FLOATS = T_FLOAT | T_ELEMENTWISE };

#define FLAGS \
  DEFAULTED("fastmathFlags", "#llvm.fastmath<none>"), DEFAULTED("overflowFlags", "0 : i32")

Value *build_llvm_constant(Builder *builder, const Attr *value) {
  return build_value_with(builder, &LLVM_CONSTANT, value->type, NO_VALUES, NAMED({"value", value}));
}

Value *build_llvm_integer(Builder *builder, unsigned width, int64_t value) {
  return build_llvm_constant(
      builder, attr_integer(builder->arena, type_integer(builder->context, width), value));
}

static void verify_constant(Check *check, const Op *op) {
  const Attr *value = op_attr(op, "value");
  const Type *type = op_result(op)->type;
  bool fits = value->kind == ATTR_INTEGER ? type_is_in_class(type, T_INTEGER)
              : value->kind == ATTR_FLOAT ? type_is_in_class(type, T_FLOAT)
                                          : !type_is_number(type);
  check_that(check, fits, "has a value that does not fit %s", type->name);
}

const OpInfo LLVM_CONSTANT = {
    .name = "llvm.mlir.constant",
    .summary = "A number, or a vector of given numbers.",
    .example = "%one = llvm.mlir.constant(1 : i64) : i64",
    .traits = OP_PURE | OP_CONSTANT,
    .results = {T_ANY},
    .attrs = ATTRS(REQUIRED("value", ATTR_ANY)),
    .format = "($attr(value))$attrs : $result",
    .verify = verify_constant,
};

#define SPECIAL(id, mnemonic, old, what)                                   \
  const OpInfo id = {.name = "llvm.mlir." mnemonic,                        \
                     .old_names = (old),                                   \
                     .summary = (what),                                    \
                     .example = "%x = llvm.mlir." mnemonic " : !llvm.ptr", \
                     .traits = OP_PURE,                                    \
                     .results = {T_ANY},                                   \
                     .format = "$attrs : $result"}

SPECIAL(LLVM_ZERO, "zero", "llvm.mlir.null", "The value of any type whose bits are all zero.");
SPECIAL(LLVM_UNDEF, "undef", NULL, "A value that may be anything.");
SPECIAL(LLVM_POISON, "poison", NULL,
        "A value that must not be relied on: the start of a struct or vector that is being built.");

#define BINARY(id, mnemonic, type, class)                                \
  const OpInfo id = {.name = "llvm." mnemonic,                           \
                     .summary = "LLVM's `" mnemonic "` instruction.",    \
                     .example = "%c = llvm." mnemonic " %a, %b : " type, \
                     .traits = OP_PURE | OP_SAME_TYPE,                   \
                     .operands = {class, class},                         \
                     .results = {class},                                 \
                     .attrs = ATTRS(FLAGS),                              \
                     .format = "$hint $operand, $operand$flags$attrs : $same"}

BINARY(LLVM_ADD, "add", "i64", T_INTEGERS);
BINARY(LLVM_SUB, "sub", "i64", T_INTEGERS);
BINARY(LLVM_MUL, "mul", "i64", T_INTEGERS);
BINARY(LLVM_SDIV, "sdiv", "i64", T_INTEGERS);
BINARY(LLVM_UDIV, "udiv", "i64", T_INTEGERS);
BINARY(LLVM_SREM, "srem", "i64", T_INTEGERS);
BINARY(LLVM_UREM, "urem", "i64", T_INTEGERS);
BINARY(LLVM_AND, "and", "i64", T_INTEGERS);
BINARY(LLVM_OR, "or", "i64", T_INTEGERS);
BINARY(LLVM_XOR, "xor", "i64", T_INTEGERS);
BINARY(LLVM_SHL, "shl", "i64", T_INTEGERS);
BINARY(LLVM_ASHR, "ashr", "i64", T_INTEGERS);
BINARY(LLVM_LSHR, "lshr", "i64", T_INTEGERS);
BINARY(LLVM_FADD, "fadd", "f64", T_FLOATS);
BINARY(LLVM_FSUB, "fsub", "f64", T_FLOATS);
BINARY(LLVM_FMUL, "fmul", "f64", T_FLOATS);
BINARY(LLVM_FDIV, "fdiv", "f64", T_FLOATS);
BINARY(LLVM_FREM, "frem", "f64", T_FLOATS);

const OpInfo LLVM_FNEG = {
    .name = "llvm.fneg",
    .summary = "LLVM's `fneg` instruction.",
    .example = "%b = llvm.fneg %a : f64",
    .traits = OP_PURE | OP_SAME_TYPE,
    .operands = {T_FLOATS},
    .results = {T_FLOATS},
    .attrs = ATTRS(FLAGS),
    .format = " $operand$attrs : $same",
};

#define COMPARISON(id, mnemonic, shown, class, predicates)                                \
  const OpInfo id = {.name = "llvm." mnemonic,                                            \
                     .summary = "LLVM's `" mnemonic "` instruction.",                     \
                     .example = "%c = llvm." mnemonic shown,                              \
                     .traits = OP_PURE,                                                   \
                     .operands = {class, class},                                          \
                     .results = {T_BOOL | T_ELEMENTWISE},                                 \
                     .attrs = ATTRS(REQUIRED("predicate", ATTR_INTEGER), FLAGS),          \
                     .keywords = (predicates),                                            \
                     .format = " $quoted(predicate) $operand, $operand$attrs : $type(0)", \
                     .result_type = comparison_result_type,                               \
                     .verify = comparison_verify}

COMPARISON(LLVM_ICMP, "icmp", " \"slt\" %a, %b : i64", T_INTEGERS | T_POINTER, INTEGER_PREDICATES);
COMPARISON(LLVM_FCMP, "fcmp", " \"olt\" %a, %b : f64", T_FLOATS,
           "_false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno _true");

const OpInfo LLVM_SELECT = {
    .name = "llvm.select",
    .summary = "The second operand where the first is true, else the third.",
    .example = "%c = llvm.select %condition, %a, %b : i1, i64",
    .traits = OP_PURE,
    .operands = {T_BOOL | T_ELEMENTWISE, T_ANY, T_ANY},
    .results = {T_ANY},
    .attrs = ATTRS(FLAGS),
    .format = " $operand, $operand, $operand$attrs : $type(0), $result",
    .verify = select_verify,
};

#define CAST(id, mnemonic, shown, from, to)                           \
  const OpInfo id = {.name = "llvm." mnemonic,                        \
                     .summary = "LLVM's `" mnemonic "` instruction.", \
                     .example = "%b = llvm." mnemonic " %a : " shown, \
                     .traits = OP_PURE,                               \
                     .operands = {from},                              \
                     .results = {to},                                 \
                     .attrs = ATTRS(FLAGS),                           \
                     .format = "$hint" FORMAT_CAST,                   \
                     .verify = cast_verify}

CAST(LLVM_SEXT, "sext", "i32 to i64", T_INTEGERS, T_INTEGERS);
CAST(LLVM_ZEXT, "zext", "i32 to i64", T_INTEGERS, T_INTEGERS);
CAST(LLVM_TRUNC, "trunc", "i64 to i32", T_INTEGERS, T_INTEGERS);
CAST(LLVM_FPEXT, "fpext", "f32 to f64", T_FLOATS, T_FLOATS);
CAST(LLVM_FPTRUNC, "fptrunc", "f64 to f32", T_FLOATS, T_FLOATS);
CAST(LLVM_SITOFP, "sitofp", "i64 to f64", T_INTEGERS, T_FLOATS);
CAST(LLVM_UITOFP, "uitofp", "i64 to f64", T_INTEGERS, T_FLOATS);
CAST(LLVM_FPTOSI, "fptosi", "f64 to i64", T_FLOATS, T_INTEGERS);
CAST(LLVM_FPTOUI, "fptoui", "f64 to i64", T_FLOATS, T_INTEGERS);
CAST(LLVM_PTRTOINT, "ptrtoint", "!llvm.ptr to i64", T_POINTER, T_INTEGER);
CAST(LLVM_INTTOPTR, "inttoptr", "i64 to !llvm.ptr", T_INTEGER, T_POINTER);
CAST(LLVM_BITCAST, "bitcast", "f64 to i64", T_INTEGERS | T_FLOAT | T_POINTER,
     T_INTEGERS | T_FLOAT | T_POINTER);

#define INTRINSIC(id, mnemonic, shown, class, ...)                       \
  const OpInfo id = {.name = "llvm.intr." mnemonic,                      \
                     .summary = "LLVM's `llvm." mnemonic "` intrinsic.", \
                     .example = "%y = llvm.intr." mnemonic shown,        \
                     .traits = OP_PURE | OP_SAME_TYPE,                   \
                     .operands = {__VA_ARGS__},                          \
                     .results = {class},                                 \
                     .attrs = ATTRS(FLAGS),                              \
                     .format = "($operands)$attrs : $signature"}
#define OF_ONE(id, mnemonic) INTRINSIC(id, mnemonic, "(%x) : (f64) -> f64", T_FLOATS, T_FLOATS)
#define OF_TWO(id, mnemonic) \
  INTRINSIC(id, mnemonic, "(%a, %b) : (f64, f64) -> f64", T_FLOATS, T_FLOATS, T_FLOATS)
#define OF_THREE(id, mnemonic)                                                                   \
  INTRINSIC(id, mnemonic, "(%a, %b, %c) : (f64, f64, f64) -> f64", T_FLOATS, T_FLOATS, T_FLOATS, \
            T_FLOATS)
#define OF_INTEGERS(id, mnemonic) \
  INTRINSIC(id, mnemonic, "(%a, %b) : (i64, i64) -> i64", T_INTEGERS, T_INTEGERS, T_INTEGERS)

OF_ONE(LLVM_FABS, "fabs");
OF_ONE(LLVM_SQRT, "sqrt");
OF_ONE(LLVM_EXP, "exp");
OF_ONE(LLVM_EXP2, "exp2");
OF_ONE(LLVM_LOG, "log");
OF_ONE(LLVM_LOG2, "log2");
OF_ONE(LLVM_LOG10, "log10");
OF_ONE(LLVM_SIN, "sin");
OF_ONE(LLVM_COS, "cos");
OF_ONE(LLVM_TANH, "tanh");
OF_ONE(LLVM_FLOOR, "floor");
OF_ONE(LLVM_CEIL, "ceil");
OF_ONE(LLVM_ROUND, "round");
OF_TWO(LLVM_POW, "pow");
OF_TWO(LLVM_COPYSIGN, "copysign");
OF_TWO(LLVM_MAXIMUM, "maximum");
OF_TWO(LLVM_MINIMUM, "minimum");
OF_TWO(LLVM_MAXNUM, "maxnum");
OF_TWO(LLVM_MINNUM, "minnum");
OF_INTEGERS(LLVM_SMAX, "smax");
OF_INTEGERS(LLVM_SMIN, "smin");
OF_INTEGERS(LLVM_UMAX, "umax");
OF_INTEGERS(LLVM_UMIN, "umin");
OF_THREE(LLVM_FMA, "fma");
OF_THREE(LLVM_FMULADD, "fmuladd");
OF_ONE(LLVM_TAN, "tan");
OF_ONE(LLVM_ASIN, "asin");
OF_ONE(LLVM_ACOS, "acos");
OF_ONE(LLVM_ATAN, "atan");
OF_TWO(LLVM_ATAN2, "atan2");
OF_ONE(LLVM_FTRUNC, "trunc");
OF_ONE(LLVM_ROUNDEVEN, "roundeven");
INTRINSIC(LLVM_CTPOP, "ctpop", "(%x) : (i64) -> i64", T_INTEGERS, T_INTEGERS);

// The flag lets one operand give poison. It only permits, so it is not passed on to LLVM.
#define WITH_FLAG(id, mnemonic, flag)                                         \
  const OpInfo id = {.name = "llvm.intr." mnemonic,                           \
                     .summary = "LLVM's `llvm." mnemonic "` intrinsic.",      \
                     .example = "%y = \"llvm.intr." mnemonic "\"(%x) <{" flag \
                                " = false}> : (i64) -> i64",                  \
                     .traits = OP_PURE | OP_SAME_TYPE,                        \
                     .operands = {T_INTEGERS},                                \
                     .results = {T_INTEGERS},                                 \
                     .attrs = ATTRS(REQUIRED(flag, ATTR_INTEGER))}

WITH_FLAG(LLVM_ABS, "abs", "is_int_min_poison");
WITH_FLAG(LLVM_CTLZ, "ctlz", "is_zero_poison");
WITH_FLAG(LLVM_CTTZ, "cttz", "is_zero_poison");

static void verify_reduction(Check *check, const Op *op) {
  for (size_t i = 0; i < op->operand_count; i++)
    check_type(check, "an operand's element", type_scalar(op_operand_type(op, i)),
               op_result(op)->type);
}

// What mlir-opt makes of `vector.reduction`.
#define REDUCTION(id, mnemonic, syntax, shown, class, ...)                             \
  const OpInfo id = {.name = "llvm.intr.vector.reduce." mnemonic,                      \
                     .summary = "LLVM's `llvm.vector.reduce." mnemonic "` intrinsic.", \
                     .example = "%y = \"llvm.intr.vector.reduce." mnemonic "\"" shown, \
                     .traits = OP_PURE,                                                \
                     .operands = {__VA_ARGS__},                                        \
                     .results = {class},                                               \
                     .attrs = ATTRS(FLAGS),                                            \
                     .format = (syntax),                                               \
                     .verify = verify_reduction}
#define OF_INTEGER_LANES(id, mnemonic) \
  REDUCTION(id, mnemonic, NULL, "(%v) : (vector<8xi32>) -> i32", T_INTEGER, T_VECTOR)
#define OF_FLOAT_LANES(id, mnemonic)                                                         \
  REDUCTION(id, mnemonic, "($operands)$attrs : $signature", "(%v) : (vector<8xf32>) -> f32", \
            T_FLOAT, T_VECTOR)
#define FROM_START(id, mnemonic)                                                                \
  REDUCTION(id, mnemonic, NULL, "(%start, %v) : (f32, vector<8xf32>) -> f32", T_FLOAT, T_FLOAT, \
            T_VECTOR)

OF_INTEGER_LANES(LLVM_REDUCE_ADD, "add");
OF_INTEGER_LANES(LLVM_REDUCE_MUL, "mul");
OF_INTEGER_LANES(LLVM_REDUCE_SMAX, "smax");
OF_INTEGER_LANES(LLVM_REDUCE_SMIN, "smin");
OF_FLOAT_LANES(LLVM_REDUCE_FMAX, "fmax");
OF_FLOAT_LANES(LLVM_REDUCE_FMIN, "fmin");
FROM_START(LLVM_REDUCE_FADD, "fadd");
FROM_START(LLVM_REDUCE_FMUL, "fmul");
