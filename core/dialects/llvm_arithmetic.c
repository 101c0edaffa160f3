// The llvm dialect's constants, arithmetic and casts.
#include "dialects/arith.h"
#include "dialects/llvm.h"
#include "ir/text/reader.h"
#include "ir/verifier.h"

static const Constraint T_POINTERS = ELEMENTWISE(&T_POINTER);
static const Constraint T_COMPARABLE = ELEMENTWISE(&T_INTEGER, &T_POINTER);
static const Constraint T_BITS = ELEMENTWISE(&T_INTEGER, &T_FLOAT, &T_POINTER);

// `<nsw, nuw>`, kept as a bit for each.
int64_t llvm_read_flag(Reader *reader, const AttrInfo *info, const char *expected) {
  const Attr *flag =
      attr_from_case(reader->builder.context, reader->builder.arena, info, reader_text(reader));
  if (!flag)
    reader_expected(reader, "%s", expected);
  reader_advance(reader);
  return flag ? flag->number.integer : 0;
}

static const Attr *read_overflow(Reader *reader, const AttrInfo *info) {
  int64_t bits = 0;
  reader_expect(reader, '<');
  for (size_t count = 0; reader_list_continues(reader, count, '>'); count++)
    bits |= llvm_read_flag(reader, info, "'nsw' or 'nuw'");
  return attr_integer(reader->builder.arena, type_integer(reader->builder.context, 32), bits);
}

static void print_overflow(Text *out, const Attr *attr, const AttrInfo *info) {
  Str flags = attr->number.integer == 3 ? str_from("nsw, nuw") : attr_info_case(info, attr);
  text_printf(out, "<%.*s>", STR_ARG(flags));
}

static const AttrInfo LLVM_OVERFLOW_FLAGS = {ATTR_INTEGER, .width = 32,
                                             .cases = "none nsw nuw nsw,nuw", .read = read_overflow,
                                             .print = print_overflow};
const AttrInfo LLVM_FASTMATH_FLAGS = {ATTR_DIALECT, .name = "#llvm.fastmath"};

#define OVERFLOW DEFAULTED("overflowFlags", &LLVM_OVERFLOW_FLAGS, "0 : i32")
#define FORMAT_OVERFLOW " (`overflow` `` $overflowFlags^)?"

Value *build_llvm_constant(Builder *builder, const Attr *value) {
  return build_value_with(builder, &LLVM_CONSTANT, value->type, NO_VALUES, NAMED({"value", value}));
}

Value *build_llvm_integer(Builder *builder, unsigned width, int64_t value) {
  return build_llvm_constant(
      builder, attr_integer(builder->arena, type_integer(builder->context, width), value));
}

// Such as a float of 8 bits, an integer of more than 64, or a float that stands for its bits.
static bool has_unusual_number(const Op *op) {
  const Attr *value = op_attr(op, "value");
  const Type *type = op->result_count ? op_result(op)->type : NULL;
  if (value && value->kind == ATTR_FLOAT && type && type->kind == TYPE_INTEGER)
    return type->width == value->type->width;
  return value && value->kind == ATTR_OPAQUE && value->type && type_is_number(value->type);
}

static void verify_constant(Check *check, const Op *op) {
  const Attr *value = op_attr(op, "value");
  const Type *type = op_result(op)->type;
  bool fits = value->kind == ATTR_INTEGER ? constraint_holds(&T_INTEGER, type)
              : value->kind == ATTR_FLOAT ? constraint_holds(&T_FLOAT, type)
                                          : !type_is_number(type);
  check_that(check, fits, "has a value that does not fit %s", type->name);
}

const OpInfo LLVM_CONSTANT = {
    .name = "llvm.mlir.constant",
    .summary = "A number, or a vector of given numbers.",
    .example = "%one = llvm.mlir.constant(1 : i64) : i64",
    .traits = OP_PURE | OP_CONSTANT,
    .results = RESULT(&T_ANY),
    .attrs = ATTRS(REQUIRED("value", &A_ANY)),
    .format = "`(` $value `)`" FORMAT_RESULT,
    .is_variant = has_unusual_number,
    .verify = verify_constant,
};

#define SPECIAL(id, mnemonic, old, what)                                   \
  const OpInfo id = {.name = "llvm.mlir." mnemonic,                        \
                     .old_names = (old),                                   \
                     .summary = (what),                                    \
                     .example = "%x = llvm.mlir." mnemonic " : !llvm.ptr", \
                     .traits = OP_PURE,                                    \
                     .results = RESULT(&T_ANY),                            \
                     .format = FORMAT_RESULT}

SPECIAL(LLVM_ZERO, "zero", "llvm.mlir.null", "The value of any type whose bits are all zero.");
SPECIAL(LLVM_UNDEF, "undef", NULL, "A value that may be anything.");
SPECIAL(LLVM_POISON, "poison", NULL,
        "A value that must not be relied on: the start of a struct or vector that is being built.");

#define BINARY(id, mnemonic, type, class, before, after, ...)                  \
  const OpInfo id = {.name = "llvm." mnemonic,                                 \
                     .summary = "LLVM's `" mnemonic "` instruction.",          \
                     .example = "%c = llvm." mnemonic " %a, %b : " type,       \
                     .traits = OP_PURE | OP_SAME_TYPE,                         \
                     .operands = FIELDS(ONE("lhs", class), ONE("rhs", class)), \
                     .results = RESULT(class),                                 \
                     .attrs = ATTRS(__VA_ARGS__),                              \
                     .format = before "$lhs `,` $rhs" after FORMAT_RESULT}
#define ON_INTEGERS(id, mnemonic)                                                       \
  BINARY(id, mnemonic, "i64", &T_FIXED_INTEGERS,                                        \
         "(`exact` $isExact^)? (`disjoint` $isDisjoint^)? ", FORMAT_OVERFLOW, OVERFLOW, \
         OPTIONAL("isExact", &A_UNIT), OPTIONAL("isDisjoint", &A_UNIT))
#define ON_FLOATS(id, mnemonic) BINARY(id, mnemonic, "f64", &T_FLOATS, "", "", LLVM_FASTMATH)

ON_INTEGERS(LLVM_ADD, "add");
ON_INTEGERS(LLVM_SUB, "sub");
ON_INTEGERS(LLVM_MUL, "mul");
ON_INTEGERS(LLVM_SDIV, "sdiv");
ON_INTEGERS(LLVM_UDIV, "udiv");
ON_INTEGERS(LLVM_SREM, "srem");
ON_INTEGERS(LLVM_UREM, "urem");
ON_INTEGERS(LLVM_AND, "and");
ON_INTEGERS(LLVM_OR, "or");
ON_INTEGERS(LLVM_XOR, "xor");
ON_INTEGERS(LLVM_SHL, "shl");
ON_INTEGERS(LLVM_ASHR, "ashr");
ON_INTEGERS(LLVM_LSHR, "lshr");
ON_FLOATS(LLVM_FADD, "fadd");
ON_FLOATS(LLVM_FSUB, "fsub");
ON_FLOATS(LLVM_FMUL, "fmul");
ON_FLOATS(LLVM_FDIV, "fdiv");
ON_FLOATS(LLVM_FREM, "frem");

const OpInfo LLVM_FNEG = {
    .name = "llvm.fneg",
    .summary = "LLVM's `fneg` instruction.",
    .example = "%b = llvm.fneg %a : f64",
    .traits = OP_PURE | OP_SAME_TYPE,
    .operands = FIELDS(ONE("operand", &T_FLOATS)),
    .results = RESULT(&T_FLOATS),
    .attrs = ATTRS(LLVM_FASTMATH),
    .format = "$operand" FORMAT_RESULT,
};

static void print_predicate(Text *out, const Attr *attr, const AttrInfo *info) {
  attr_print_quoted(out, attr_info_case(info, attr));
}

#define COMPARISON(id, mnemonic, shown, class, predicates)                                  \
  static const AttrInfo id##_PREDICATE = {ATTR_INTEGER, .width = 64, .cases = (predicates), \
                                          .print = print_predicate};                        \
  const OpInfo id = {.name = "llvm." mnemonic,                                              \
                     .summary = "LLVM's `" mnemonic "` instruction.",                       \
                     .example = "%c = llvm." mnemonic shown,                                \
                     .traits = OP_PURE,                                                     \
                     .operands = FIELDS(ONE("lhs", class), ONE("rhs", class)),              \
                     .results = RESULT(&T_BOOLS),                                           \
                     .attrs = ATTRS(REQUIRED("predicate", &id##_PREDICATE), LLVM_FASTMATH), \
                     .format = "$predicate $lhs `,` $rhs attr-dict `:` type($lhs)",         \
                     .result_type = comparison_result_type,                                 \
                     .verify = comparison_verify}

COMPARISON(LLVM_ICMP, "icmp", " \"slt\" %a, %b : i64", &T_COMPARABLE, INTEGER_PREDICATES);
COMPARISON(LLVM_FCMP, "fcmp", " \"olt\" %a, %b : f64", &T_FLOATS,
           "_false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno _true");

const OpInfo LLVM_SELECT = {
    .name = "llvm.select",
    .summary = "The second operand where the first is true, else the third.",
    .example = "%c = llvm.select %condition, %a, %b : i1, i64",
    .traits = OP_PURE,
    .operands =
        FIELDS(ONE("condition", &T_BOOLS), ONE("trueValue", &T_ANY), ONE("falseValue", &T_ANY)),
    .results = RESULT(&T_ANY),
    .attrs = ATTRS(LLVM_FASTMATH),
    .format = "$condition `,` $trueValue `,` $falseValue attr-dict `:` type($condition) `,` "
              "type($result)",
    .verify = select_verify,
};

#define CAST(id, mnemonic, shown, from, to, how)                                            \
  const OpInfo id = {.name = "llvm." mnemonic,                                              \
                     .summary = "LLVM's `" mnemonic "` instruction.",                       \
                     .example = "%b = llvm." mnemonic " %a : " shown,                       \
                     .traits = OP_PURE,                                                     \
                     .operands = FIELDS(ONE("source", &from)),                              \
                     .results = RESULT(&to),                                                \
                     .attrs = ATTRS(OVERFLOW, OPTIONAL("nonNeg", &A_UNIT)),                 \
                     .format = "(`nneg` $nonNeg^)? $source" FORMAT_OVERFLOW FORMAT_FROM_TO, \
                     .uncovered = "dereferenceable",                                        \
                     .data = &(const CastInfo){how},                                        \
                     .verify = cast_verify}

CAST(LLVM_SEXT, "sext", "i32 to i64", T_FIXED_INTEGERS, T_FIXED_INTEGERS, CAST_WIDENS);
CAST(LLVM_ZEXT, "zext", "i32 to i64", T_FIXED_INTEGERS, T_FIXED_INTEGERS, CAST_WIDENS);
CAST(LLVM_TRUNC, "trunc", "i64 to i32", T_FIXED_INTEGERS, T_FIXED_INTEGERS, CAST_NARROWS);
CAST(LLVM_FPEXT, "fpext", "f32 to f64", T_FLOATS, T_FLOATS, CAST_WIDENS);
CAST(LLVM_FPTRUNC, "fptrunc", "f64 to f32", T_FLOATS, T_FLOATS, CAST_NARROWS);
CAST(LLVM_SITOFP, "sitofp", "i64 to f64", T_FIXED_INTEGERS, T_FLOATS, CAST_CONVERTS);
CAST(LLVM_UITOFP, "uitofp", "i64 to f64", T_FIXED_INTEGERS, T_FLOATS, CAST_CONVERTS);
CAST(LLVM_FPTOSI, "fptosi", "f64 to i64", T_FLOATS, T_FIXED_INTEGERS, CAST_CONVERTS);
CAST(LLVM_FPTOUI, "fptoui", "f64 to i64", T_FLOATS, T_FIXED_INTEGERS, CAST_CONVERTS);
CAST(LLVM_PTRTOINT, "ptrtoint", "!llvm.ptr to i64", T_POINTERS, T_FIXED_INTEGERS, CAST_CONVERTS);
CAST(LLVM_INTTOPTR, "inttoptr", "i64 to !llvm.ptr", T_FIXED_INTEGERS, T_POINTERS, CAST_CONVERTS);
CAST(LLVM_BITCAST, "bitcast", "f64 to i64", T_BITS, T_BITS, CAST_ALL_BITS);

#define FORMAT_INTRINSIC "`(` operands `)`" FORMAT_SIGNATURE
#define INTRINSIC(id, mnemonic, shown, class, ...)                       \
  const OpInfo id = {.name = "llvm.intr." mnemonic,                      \
                     .summary = "LLVM's `llvm." mnemonic "` intrinsic.", \
                     .example = "%y = llvm.intr." mnemonic shown,        \
                     .traits = OP_PURE | OP_SAME_TYPE,                   \
                     .operands = FIELDS(__VA_ARGS__),                    \
                     .results = RESULT(class),                           \
                     .attrs = ATTRS(LLVM_FASTMATH),                      \
                     .format = FORMAT_INTRINSIC}
#define FLOAT(name) ONE(name, &T_FLOATS)
#define INTEGER(name) ONE(name, &T_FIXED_INTEGERS)
#define OF_ONE(id, mnemonic) INTRINSIC(id, mnemonic, "(%x) : (f64) -> f64", &T_FLOATS, FLOAT("in"))
#define OF_TWO(id, mnemonic) \
  INTRINSIC(id, mnemonic, "(%a, %b) : (f64, f64) -> f64", &T_FLOATS, FLOAT("a"), FLOAT("b"))
#define OF_THREE(id, mnemonic)                                                            \
  INTRINSIC(id, mnemonic, "(%a, %b, %c) : (f64, f64, f64) -> f64", &T_FLOATS, FLOAT("a"), \
            FLOAT("b"), FLOAT("c"))
#define OF_INTEGERS(id, mnemonic)                                                          \
  INTRINSIC(id, mnemonic, "(%a, %b) : (i64, i64) -> i64", &T_FIXED_INTEGERS, INTEGER("a"), \
            INTEGER("b"))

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
INTRINSIC(LLVM_CTPOP, "ctpop", "(%x) : (i64) -> i64", &T_FIXED_INTEGERS, INTEGER("in"));

// The flag lets one operand give poison. It only permits, so it is not passed on to LLVM.
#define WITH_FLAG(id, mnemonic, flag)                                         \
  const OpInfo id = {.name = "llvm.intr." mnemonic,                           \
                     .summary = "LLVM's `llvm." mnemonic "` intrinsic.",      \
                     .example = "%y = \"llvm.intr." mnemonic "\"(%x) <{" flag \
                                " = false}> : (i64) -> i64",                  \
                     .traits = OP_PURE | OP_SAME_TYPE,                        \
                     .operands = FIELDS(INTEGER("in")),                       \
                     .results = RESULT(&T_FIXED_INTEGERS),                    \
                     .attrs = ATTRS(REQUIRED(flag, &A_INTEGER))}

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
                     .operands = FIELDS(__VA_ARGS__),                                  \
                     .results = RESULT(&class),                                        \
                     .attrs = ATTRS(LLVM_FASTMATH),                                    \
                     .format = (syntax),                                               \
                     .verify = verify_reduction}
#define OF_INTEGER_LANES(id, mnemonic) \
  REDUCTION(id, mnemonic, NULL, "(%v) : (vector<8xi32>) -> i32", T_INTEGER, ONE("in", &T_VECTOR))
#define OF_FLOAT_LANES(id, mnemonic)                                                  \
  REDUCTION(id, mnemonic, FORMAT_INTRINSIC, "(%v) : (vector<8xf32>) -> f32", T_FLOAT, \
            ONE("in", &T_VECTOR))
#define FROM_START(id, mnemonic)                                                       \
  REDUCTION(id, mnemonic, NULL, "(%start, %v) : (f32, vector<8xf32>) -> f32", T_FLOAT, \
            ONE("start", &T_FLOAT), ONE("in", &T_VECTOR))

OF_INTEGER_LANES(LLVM_REDUCE_ADD, "add");
OF_INTEGER_LANES(LLVM_REDUCE_MUL, "mul");
OF_INTEGER_LANES(LLVM_REDUCE_SMAX, "smax");
OF_INTEGER_LANES(LLVM_REDUCE_SMIN, "smin");
OF_FLOAT_LANES(LLVM_REDUCE_FMAX, "fmax");
OF_FLOAT_LANES(LLVM_REDUCE_FMIN, "fmin");
FROM_START(LLVM_REDUCE_FADD, "fadd");
FROM_START(LLVM_REDUCE_FMUL, "fmul");
