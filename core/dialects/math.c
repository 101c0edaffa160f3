#include "dialects/math.h"

#include "dialects/arith.h"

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
