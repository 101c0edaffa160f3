#include "dialects/math.h"

#include "dialects/arith.h"
#include "ir/text/format.h"
#include "ir/verifier.h"

#define FUNCTION(id, mnemonic, old, what, shown, syntax, ...)           \
  const OpInfo id = {.name = "math." mnemonic,                          \
                     .old_names = (old),                                \
                     .summary = (what),                                 \
                     .example = "%y = math." mnemonic shown " : f32",   \
                     .traits = OP_PURE | OP_SAME_TYPE | OP_ELEMENTWISE, \
                     .operands = FIELDS(__VA_ARGS__),                   \
                     .results = RESULT(&T_FLOATS),                      \
                     .attrs = ATTRS(FASTMATH),                          \
                     .format = syntax FORMAT_FASTMATH FORMAT_RESULT}
#define FLOAT(name) ONE(name, &T_FLOATS)
#define UNARY(id, mnemonic, old, what) \
  FUNCTION(id, mnemonic, old, what, " %x", "$operand", FLOAT("operand"))
#define BINARY(id, mnemonic, old, what) \
  FUNCTION(id, mnemonic, old, what, " %a, %b", "$lhs `,` $rhs", FLOAT("lhs"), FLOAT("rhs"))

UNARY(MATH_ABSF, "absf", "absf math.abs", "The absolute value.");
UNARY(MATH_SQRT, "sqrt", "sqrt", "The square root.");
UNARY(MATH_RSQRT, "rsqrt", "rsqrt", "One over the square root.");
UNARY(MATH_EXP, "exp", "exp", "e to the power.");
UNARY(MATH_EXP2, "exp2", "exp2", "2 to the power.");
UNARY(MATH_LOG, "log", "log", "The natural logarithm.");
UNARY(MATH_LOG2, "log2", "log2", "The logarithm to base 2.");
UNARY(MATH_LOG10, "log10", "log10", "The logarithm to base 10.");
UNARY(MATH_SIN, "sin", "sin", "The sine.");
UNARY(MATH_COS, "cos", "cos", "The cosine.");
UNARY(MATH_TANH, "tanh", "tanh", "The hyperbolic tangent.");
UNARY(MATH_FLOOR, "floor", "floorf", "Rounds down.");
UNARY(MATH_CEIL, "ceil", "ceilf", "Rounds up.");
UNARY(MATH_ROUND, "round", NULL, "Rounds to the nearest integer, halves away from zero.");
BINARY(MATH_POWF, "powf", "powf", "The first operand to the power of the second.");
BINARY(MATH_COPYSIGN, "copysign", "copysign", "The first operand with the sign of the second.");
FUNCTION(MATH_FMA, "fma", "fmaf", "a * b + c, rounded once.", " %a, %b, %c", "$a `,` $b `,` $c",
         FLOAT("a"), FLOAT("b"), FLOAT("c"));
UNARY(MATH_TRUNC, "trunc", NULL, "Rounds toward zero.");
UNARY(MATH_ROUNDEVEN, "roundeven", NULL, "Rounds to the nearest integer, halves to the even one.");
UNARY(MATH_TAN, "tan", NULL, "The tangent.");
UNARY(MATH_ASIN, "asin", NULL, "The inverse sine.");
UNARY(MATH_ACOS, "acos", NULL, "The inverse cosine.");
UNARY(MATH_ATAN, "atan", "atan", "The inverse tangent.");
BINARY(MATH_ATAN2, "atan2", "atan2", "The angle of the point whose y and x are the operands.");
UNARY(MATH_ERF, "erf", NULL, "The error function.");
UNARY(MATH_EXPM1, "expm1", NULL, "e to the power, less one; exact near zero.");
UNARY(MATH_LOG1P, "log1p", "log1p", "The logarithm of one more than the operand; exact near zero.");

UNARY(MATH_SINH, "sinh", NULL, "The hyperbolic sine.");
UNARY(MATH_COSH, "cosh", NULL, "The hyperbolic cosine.");
UNARY(MATH_ASINH, "asinh", NULL, "The inverse hyperbolic sine.");
UNARY(MATH_ACOSH, "acosh", NULL, "The inverse hyperbolic cosine.");
UNARY(MATH_ATANH, "atanh", NULL, "The inverse hyperbolic tangent.");
UNARY(MATH_CBRT, "cbrt", NULL, "The cube root.");
UNARY(MATH_ERFC, "erfc", NULL, "One less the error function; exact where that is small.");
FUNCTION(MATH_CLAMPF, "clampf", NULL, "The nearest number between two bounds.",
         " %x to [%low, %high]", "$value `to` ` ` `[` $min `,` $max `]`", FLOAT("value"),
         FLOAT("min"), FLOAT("max"));

static void read_sincos(Reader *reader, Draft *draft) {
  format_read(reader, draft);
  if (draft->results.count == 2)
    draft->results.items[1] = draft->results.items[0];
}

static void verify_sincos(Check *check, const Op *op) {
  check_type(check, "result #1", op->results[1].type, op_result(op)->type);
}

const OpInfo MATH_SINCOS = {
    .name = "math.sincos",
    .summary = "The sine and the cosine.",
    .example = "%sin, %cos = math.sincos %x : f32",
    .traits = OP_PURE | OP_SAME_TYPE | OP_ELEMENTWISE,
    .operands = FIELDS(FLOAT("operand")),
    .results = FIELDS(FLOAT("result"), FLOAT("cos")),
    .attrs = ATTRS(FASTMATH),
    .format = "$operand" FORMAT_FASTMATH FORMAT_RESULT,
    .read = read_sincos,
    .verify = verify_sincos,
};

static void verify_fpowi(Check *check, const Op *op) {
  const Type *base = op_operand_type(op, 0), *power = op_operand_type(op, 1);
  if (!op_has_unknown_type(op))
    check_type(check, "the power", power,
               type_with_element(check->context, base, type_scalar(power)));
}

const OpInfo MATH_FPOWI = {
    .name = "math.fpowi",
    .summary = "A float to the power of an integer.",
    .example = "%y = math.fpowi %x, %n : f32, i32",
    .traits = OP_PURE | OP_ELEMENTWISE,
    .operands = FIELDS(FLOAT("lhs"), ONE("rhs", &T_INTEGERS)),
    .results = RESULT(&T_FLOATS),
    .attrs = ATTRS(FASTMATH),
    .format = "$lhs `,` $rhs" FORMAT_FASTMATH " attr-dict `:` type($lhs) `,` type($rhs)",
    .result_type = first_operand_type,
    .verify = verify_fpowi,
};

const OpInfo MATH_IPOWI = {
    .name = "math.ipowi",
    .summary = "A signed integer to the power of another, rounded toward zero.",
    .example = "%y = math.ipowi %a, %b : i32",
    .traits = OP_PURE | OP_SAME_TYPE | OP_ELEMENTWISE,
    .operands = FIELDS(ONE("lhs", &T_INTEGERS), ONE("rhs", &T_INTEGERS)),
    .results = RESULT(&T_INTEGERS),
    .format = "$lhs `,` $rhs" FORMAT_RESULT,
};

#define TEST(id, mnemonic, what)                                   \
  const OpInfo id = {.name = "math." mnemonic,                     \
                     .summary = (what),                            \
                     .example = "%c = math." mnemonic " %x : f32", \
                     .traits = OP_PURE | OP_ELEMENTWISE,           \
                     .operands = FIELDS(FLOAT("input")),           \
                     .results = RESULT(&T_BOOLS),                  \
                     .attrs = ATTRS(FASTMATH),                     \
                     .format = FORMAT_PRINT,                       \
                     .result_type = comparison_result_type}

TEST(MATH_ISNAN, "isnan", "Whether it is not a number.");
TEST(MATH_ISINF, "isinf", "Whether it is infinite.");
TEST(MATH_ISFINITE, "isfinite", "Whether it is a number, and not infinite.");
TEST(MATH_ISNORMAL, "isnormal", "Whether it is finite, and neither zero nor subnormal.");

#define OF_INTEGER(id, mnemonic, what)                                  \
  const OpInfo id = {.name = "math." mnemonic,                          \
                     .summary = (what),                                 \
                     .example = "%y = math." mnemonic " %x : i32",      \
                     .traits = OP_PURE | OP_SAME_TYPE | OP_ELEMENTWISE, \
                     .operands = FIELDS(ONE("operand", &T_INTEGERS)),   \
                     .results = RESULT(&T_INTEGERS),                    \
                     .format = "$operand" FORMAT_RESULT}

OF_INTEGER(MATH_ABSI, "absi", "The absolute value of an integer.");
OF_INTEGER(MATH_CTLZ, "ctlz", "The number of zeros above the highest bit that is set.");
OF_INTEGER(MATH_CTTZ, "cttz", "The number of zeros below the lowest bit that is set.");
OF_INTEGER(MATH_CTPOP, "ctpop", "The number of bits that are set.");

const Dialect MATH_DIALECT = {
    .name = "math",
    .summary = "Elementary functions.",
    .ops = OP_TABLE(MATH_OPS),
};
