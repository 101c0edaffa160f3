#include "dialects/math.h"

#include "dialects/arith.h"

enum { T_FLOATS = T_FLOAT | T_ELEMENTWISE };

#define FUNCTION(id, mnemonic, old, what, shown, syntax, ...)         \
  const OpInfo id = {.name = "math." mnemonic,                        \
                     .old_names = (old),                              \
                     .summary = (what),                               \
                     .example = "%y = math." mnemonic shown " : f32", \
                     .traits = OP_PURE | OP_SAME_TYPE,                \
                     .operands = {__VA_ARGS__},                       \
                     .results = {T_FLOATS},                           \
                     .attrs = ATTRS(FASTMATH),                        \
                     .format = syntax "$flags$attrs : $same"}
#define UNARY(id, mnemonic, old, what) \
  FUNCTION(id, mnemonic, old, what, " %x", " $operand", T_FLOATS)
#define BINARY(id, mnemonic, old, what) \
  FUNCTION(id, mnemonic, old, what, " %a, %b", " $operand, $operand", T_FLOATS, T_FLOATS)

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
FUNCTION(MATH_FMA, "fma", "fmaf", "a * b + c, rounded once.", " %a, %b, %c",
         " $operand, $operand, $operand", T_FLOATS, T_FLOATS, T_FLOATS);

const Dialect MATH_DIALECT = {"math", "Elementary functions of floats.", OP_TABLE(MATH_OPS), false};
