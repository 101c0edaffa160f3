// exp, log, tanh, sin and cos of f64 as plain arithmetic, which vectors can do and the C library
// cannot. Each is within 2 ulp, whether or not the processor fuses a multiply-add.
#include "dialects/arith.h"
#include "dialects/math.h"
#include "dialects/scf.h"
#include "dialects/vector.h"
#include "passes/pass.h"
#include "passes/vectors.h"

#include <float.h>
#include <math.h>

// Adding it rounds a number to a whole one, which then stands in the sum's low bits.
#define ROUNDER 0x1.8p52
// The first part has so few bits that its product with an exponent is exact.
#define LN2_HIGH 0x1.62e42feep-1
#define LN2_LOW 0x1.a39ef35793c76p-33

#define EXPONENT_BIAS 1023.0

enum { MANTISSA_BITS = 52, MOST_TERMS = 10 };

typedef struct {
  Builder *builder;
  const Type *reals, *integers;
} Math;

static Value *real(Math m, double number) {
  return build_float(m.builder, m.reals, number);
}

static Value *integer(Math m, int64_t number) {
  const Number *element = ARENA_COPY(m.builder->arena, &(Number){number}, 1);
  return build_constant(m.builder, attr_dense(m.builder->arena, m.integers, element, 1));
}

static Value *op2(Math m, const OpInfo *info, Value *a, Value *b) {
  return build_value(m.builder, info, NULL, VALUES(a, b));
}

static Value *calculate(Math m, Value *a, char sign, Value *b) {
  return build_arithmetic(m.builder, sign, a, b);
}

static Value *with(Math m, Value *a, char sign, double b) {
  return calculate(m, a, sign, real(m, b));
}

static Value *multiply_add(Math m, Value *a, Value *b, Value *c) {
  return build_value(m.builder, &VECTOR_FMA, NULL, VALUES(a, b, c));
}

static Value *compare(Math m, Value *a, const char *predicate, double b) {
  return build_float_comparison(m.builder, predicate, a, real(m, b));
}

static Value *choose(Math m, Value *condition, Value *a, Value *b) {
  return build_select(m.builder, condition, a, b);
}

static Value *bits_as(Math m, const Type *type, Value *value) {
  return build_value(m.builder, &ARITH_BITCAST, type, VALUES(value));
}

// The terms start with the constant one.
static Value *polynomial(Math m, Value *x, const double *terms, size_t count) {
  Value *sum = real(m, terms[count - 1]);
  for (size_t i = count - 1; i--;)
    sum = multiply_add(m, sum, x, real(m, terms[i]));
  return sum;
}

// The same by Estrin's scheme, whose products do not wait for each other: neighbouring terms are
// joined, and are then the terms of a polynomial in the square.
static Value *shallow_polynomial(Math m, Value *x, const double *terms, size_t count) {
  Value *sums[MOST_TERMS];
  for (size_t i = 0; i < count; i++)
    sums[i] = real(m, terms[i]);
  for (; count > 1; count = (count + 1) / 2) {
    for (size_t i = 0; i < count; i += 2)
      sums[i / 2] = i + 1 < count ? multiply_add(m, sums[i + 1], x, sums[i]) : sums[i];
    if (count > 2)
      x = calculate(m, x, '*', x);
  }
  return sums[0];
}

// The sum of (-x)^i / (first + 2i)!
static Value *factorial_series(Math m, Value *x, int first, size_t count) {
  double terms[MOST_TERMS], factorial = 1, power = 1;
  for (int i = 0, n = 1; i < (int)count; i++, power = -power) {
    for (; n <= first + 2 * i; n++)
      factorial *= n;
    terms[i] = power / factorial;
  }
  return polynomial(m, x, terms, count);
}

// Of a sum of ROUNDER and k: k, where an exponent stands.
static Value *as_exponent(Math m, Value *rounded) {
  return op2(m, &ARITH_SHLI, bits_as(m, m.integers, rounded), integer(m, MANTISSA_BITS));
}

// e^x is 2^k e^r, with r within ln 2 / 2 of zero.
typedef struct {
  Value *k, *rest;
  Value *exponent; // k and a bias
} Exponential;

static Exponential split_exp(Math m, Value *x, double bias) {
  // Taylor's series of (e^r - 1 - r) / r^2, shortened by Chebyshev's economization for r's range.
  static const double TERMS[] = {
      0x1.0000000000001p-1,  0x1.5555555555557p-3,  0x1.5555555553d55p-5,  0x1.11111111100d2p-7,
      0x1.6c16c17891214p-10, 0x1.a01a01abecf31p-13, 0x1.a019b8f8c56ffp-16, 0x1.71de0221ee58cp-19,
      0x1.28919d85e600bp-22, 0x1.af4e09f575335p-26};
  Value *rounded = multiply_add(m, x, real(m, 1 / (LN2_HIGH + LN2_LOW)), real(m, ROUNDER + bias));
  Value *k = with(m, rounded, '-', ROUNDER + bias);
  Value *r = multiply_add(m, k, real(m, -LN2_HIGH), x);
  r = multiply_add(m, k, real(m, -LN2_LOW), r);
  Value *series = shallow_polynomial(m, r, TERMS, COUNT_OF(TERMS));
  series = multiply_add(m, multiply_add(m, series, r, real(m, 1)), r, real(m, 1));
  return (Exponential){k, series, as_exponent(m, rounded)};
}

// 2^k is applied in halves, since it may be past the range that the result is still in.
static Value *build_exp(Math m, Value *x) {
  Value *vanishes = compare(m, x, "olt", -746);
  // Not the bound itself: on many processors a product that underflows is very slow.
  x = choose(m, vanishes, real(m, 0), x);
  x = choose(m, compare(m, x, "ogt", 710), real(m, 710), x);
  Exponential parts = split_exp(m, x, 2 * EXPONENT_BIAS);
  Value *half =
      as_exponent(m, multiply_add(m, parts.k, real(m, 0.5), real(m, ROUNDER + EXPONENT_BIAS)));
  Value *result = calculate(m, parts.rest, '*', bits_as(m, m.reals, half));
  result =
      calculate(m, result, '*', bits_as(m, m.reals, op2(m, &ARITH_SUBI, parts.exponent, half)));
  return choose(m, vanishes, real(m, 0), result);
}

// x is 2^k (1 + f), with 1 + f between the roots of 1/2 and of 2. With s = f / (2 + f),
// log(1 + f) = 2s + 2s^3/3 + 2s^5/5 + ..., and 2s = f - f^2/2 + s f^2/2, whose first term is exact.
static Value *build_log(Math m, Value *x) {
  static const int64_t ROOT_OF_HALF = 0x3fe6a09e667f3bcd, ONE = 0x3ff0000000000000;
  Value *is_subnormal = compare(m, x, "olt", DBL_MIN);
  Value *bits = bits_as(m, m.integers, choose(m, is_subnormal, with(m, x, '*', 0x1p54), x));
  bits = op2(m, &ARITH_ADDI, bits, integer(m, ONE - ROOT_OF_HALF));
  Value *exponent = op2(m, &ARITH_SHRUI, bits, integer(m, MANTISSA_BITS));
  Value *k =
      bits_as(m, m.reals, op2(m, &ARITH_ORI, exponent, bits_as(m, m.integers, real(m, ROUNDER))));
  Value *bias = real(m, ROUNDER + EXPONENT_BIAS);
  k = calculate(m, k, '-', choose(m, is_subnormal, real(m, ROUNDER + EXPONENT_BIAS + 54), bias));
  bits = op2(m, &ARITH_ANDI, bits, integer(m, (INT64_C(1) << MANTISSA_BITS) - 1));
  Value *f =
      with(m, bits_as(m, m.reals, op2(m, &ARITH_ADDI, bits, integer(m, ROOT_OF_HALF))), '-', 1);

  double terms[10];
  for (size_t i = 0; i < COUNT_OF(terms); i++)
    terms[i] = 2 / (2 * (double)i + 3);
  Value *s = calculate(m, f, '/', with(m, f, '+', 2)), *square = calculate(m, s, '*', s);
  Value *half_square = calculate(m, with(m, f, '*', 0.5), '*', f);
  Value *tail = multiply_add(m, square, polynomial(m, square, terms, COUNT_OF(terms)), half_square);
  tail = multiply_add(m, s, tail, with(m, k, '*', LN2_LOW));
  Value *result = calculate(m, f, '-', calculate(m, half_square, '-', tail));
  result = multiply_add(m, k, real(m, LN2_HIGH), result);

  result = choose(m, compare(m, x, "olt", INFINITY), result, x);
  result = choose(m, compare(m, x, "olt", 0), real(m, NAN), result);
  return choose(m, compare(m, x, "oeq", 0), real(m, -INFINITY), result);
}

// tanh x = x / (1 + z / (3 + z / (5 + ...))) for z = x^2. Cut off after 15, that is
// x - x z N(z) / D(z).
static void tanh_fraction(double numerator[4], double denominator[5]) {
  double above[5] = {15}, below[5] = {1};
  for (int odd = 13; odd >= 1; odd -= 2) {
    for (size_t i = 5; i--;) {
      double next = odd * above[i] + (i ? below[i - 1] : 0);
      below[i] = above[i];
      above[i] = next;
    }
  }
  for (size_t i = 0; i < 5; i++)
    denominator[i] = above[i];
  for (size_t i = 0; i < 4; i++)
    numerator[i] = above[i + 1] - below[i + 1];
}

// Away from zero it is 1 - 2 / (e^2x + 1). The two ways share their division.
static Value *build_tanh(Math m, Value *x) {
  double numerator[4], denominator[5];
  tanh_fraction(numerator, denominator);
  Value *size = build_value(m.builder, &MATH_ABSF, NULL, VALUES(x));
  size = choose(m, compare(m, size, "ogt", 20), real(m, 20), size);
  Value *is_small = compare(m, size, "olt", 0.625), *z = calculate(m, size, '*', size);
  Exponential parts = split_exp(m, calculate(m, size, '+', size), EXPONENT_BIAS);
  Value *far = multiply_add(m, parts.rest, bits_as(m, m.reals, parts.exponent), real(m, 1));
  Value *above = calculate(m, size, '*', z);
  above = calculate(m, above, '*', polynomial(m, z, numerator, COUNT_OF(numerator)));
  above = choose(m, is_small, above, real(m, 2));
  Value *below = choose(m, is_small, polynomial(m, z, denominator, COUNT_OF(denominator)), far);
  Value *whole = choose(m, is_small, size, real(m, 1));
  return op2(m, &MATH_COPYSIGN, calculate(m, whole, '-', calculate(m, above, '/', below)), x);
}

// Returns a + b as it rounds, and adds what is lost by that to `lost`.
static Value *exact_sum(Math m, Value *a, Value *b, Value **lost) {
  Value *sum = calculate(m, a, '+', b), *of_b = calculate(m, sum, '-', a);
  Value *of_a = calculate(m, a, '-', calculate(m, sum, '-', of_b));
  *lost = calculate(m, *lost, '+', calculate(m, of_a, '+', calculate(m, b, '-', of_b)));
  return sum;
}

// x is k pi/2 + r. The first three parts of pi/2 have 33 bits, so they are exact for k up to 2^20.
static Value *build_near_sine(Math m, Value *x, bool is_cosine) {
  static const double HALF_PI[] = {0x1.921fb544p0, 0x1.0b4611a6p-34, 0x1.3198a2ep-69,
                                   0x1.b839a252049c1p-104};
  Value *rounded = multiply_add(m, x, real(m, 0x1.45f306dc9c883p-1), real(m, ROUNDER));
  Value *k = with(m, rounded, '-', ROUNDER), *lost = with(m, k, '*', -HALF_PI[3]);
  Value *r = multiply_add(m, k, real(m, -HALF_PI[0]), x);
  for (size_t i = 1; i < 3; i++)
    r = exact_sum(m, r, with(m, k, '*', -HALF_PI[i]), &lost);

  Value *z = calculate(m, r, '*', r), *half = with(m, z, '*', 0.5);
  Value *roughly = calculate(m, real(m, 1), '-', half);
  Value *tail = calculate(m, calculate(m, r, '*', z), '*', factorial_series(m, z, 3, 8));
  Value *sine = calculate(m, r, '-', calculate(m, tail, '-', calculate(m, lost, '*', roughly)));
  tail = calculate(m, calculate(m, z, '*', z), '*', factorial_series(m, z, 4, 7));
  tail = calculate(m, tail, '-', calculate(m, r, '*', lost));
  tail = calculate(m, tail, '+', calculate(m, calculate(m, real(m, 1), '-', roughly), '-', half));
  Value *cosine = calculate(m, roughly, '+', tail);

  Value *quarter = op2(m, &ARITH_ADDI, bits_as(m, m.integers, rounded), integer(m, is_cosine));
  Value *is_even = op2(m, &ARITH_ANDI, quarter, integer(m, 1));
  is_even = build_comparison(m.builder, CMP_EQ, is_even, integer(m, 0));
  Value *sign = op2(m, &ARITH_ANDI, quarter, integer(m, 2));
  sign = op2(m, &ARITH_SHLI, sign, integer(m, 62));
  Value *result = bits_as(m, m.integers, choose(m, is_even, sine, cosine));
  result = bits_as(m, m.reals, op2(m, &ARITH_XORI, result, sign));
  return is_cosine ? result : choose(m, compare(m, x, "oeq", 0), x, result);
}

// Far from zero, only the C library has enough digits of pi.
static Value *build_sine(Math m, Value *x, const OpInfo *function) {
  Builder *builder = m.builder;
  Value *near = build_near_sine(m, x, function == &MATH_COS);
  Value *is_far = compare(m, build_value(builder, &MATH_ABSF, NULL, VALUES(x)), "oge", 0x1p20);
  Value *any = build_value_with(
      builder, &VECTOR_REDUCTION, is_far->type->element, VALUES(is_far),
      NAMED({"kind", attr_from_case(builder->context, builder->arena,
                                    VECTOR_REDUCTION.attrs.items[0].info, str_from("or"))}));
  Op *branch =
      build_op(builder, &SCF_IF, (OpParts){.operands = VALUES(any), .results = TYPES(m.reals)});
  for (size_t i = 0; i < 2; i++) {
    Builder inside =
        builder_at_end(builder, rewrite_add_block(builder, branch->regions[i], NULL, (Types){0}));
    m.builder = &inside;
    Value *result =
        i ? near : choose(m, is_far, build_value(&inside, function, NULL, VALUES(x)), near);
    build_effect(&inside, &SCF_YIELD, VALUES(result));
  }
  return op_result(branch);
}

static bool can_approximate(const Op *op) {
  bool is_known = op_is(op, &MATH_EXP) || op_is(op, &MATH_LOG) || op_is(op, &MATH_TANH) ||
                  op_is(op, &MATH_SIN) || op_is(op, &MATH_COS);
  const Type *type = is_known && op_has_fastmath(op, "afn") ? op_result(op)->type : NULL;
  return type && type_scalar(type)->width == 64 &&
         (type->kind == TYPE_FLOAT || (type->kind == TYPE_VECTOR && type->rank == 1));
}

// A scalar takes the same way as a vector, so that an element's value does not depend on its place.
static void approximate(Builder *builder, Op *op) {
  builder_move_before(builder, op);
  rewrite_under(builder, "approximate-function", op);
  Value *x = op_operand(op, 0);
  bool is_scalar = x->type->kind == TYPE_FLOAT;
  if (is_scalar)
    x = build_value(builder, &VECTOR_BROADCAST, vector_type(builder->context, x->type, 1),
                    VALUES(x));
  Math m = {builder, x->type,
            type_with_element(builder->context, x->type, type_integer(builder->context, 64))};
  Value *result = op_is(op, &MATH_EXP)    ? build_exp(m, x)
                  : op_is(op, &MATH_LOG)  ? build_log(m, x)
                  : op_is(op, &MATH_TANH) ? build_tanh(m, x)
                                          : build_sine(m, x, op->info);
  rewrite_replace(builder, op,
                  VALUES(is_scalar ? build_vector_extract(builder, result, 0) : result));
}

static bool approximate_functions(PassRun *run) {
  Builder builder = builder_new(run->module);
  OpList ops = op_collect(run->module->root, NULL);
  VEC_EACH (op, &ops)
    if (can_approximate(*op))
      approximate(&builder, *op);
  vec_free(&ops);
  return true;
}

static bool has_vector_function(const Module *module, const PassSettings *settings) {
  (void)settings;
  EACH_NESTED_OP (op, module->root)
    if (can_approximate(op) && op_result(op)->type->kind == TYPE_VECTOR)
      return true;
  return false;
}

const Pass MATH_APPROXIMATE = {
    .name = "math-approximate",
    .summary = "Computes `exp`, `log`, `tanh`, `sin` and `cos` of f64 with polynomials, within 2 "
               "ulp, where `fastmath<afn>` allows it.",
    .run = approximate_functions,
    .is_needed = has_vector_function,
};
