// The ops of arith, math and index that LLVM has no instruction for. Each becomes simpler ops of
// those dialects, which the conversion then lowers in turn.
#include "dialects/arith.h"
#include "dialects/index.h"
#include "dialects/math.h"
#include "passes/llvm/to_llvm.h"

#include <float.h>
#include <math.h>

static Value *apply(Builder *builder, const OpInfo *info, Value *a, Value *b) {
  return build_value(builder, info, NULL, VALUES(a, b));
}

static Value *apply_constant(Builder *builder, const OpInfo *info, Value *a, int64_t b) {
  return apply(builder, info, a, build_integer(builder, a->type, b));
}

static Value *compare_constant(Builder *builder, Predicate predicate, Value *a, int64_t b) {
  return build_comparison(builder, predicate, a, build_integer(builder, a->type, b));
}

static bool replace(Conversion *conversion, Op *op, Values with) {
  rewrite_replace(&conversion->builder, op, with);
  return true;
}

static bool lower_index(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  if (!op_in_dialect(op, "index"))
    return false;
  NamedAttrs attrs = op_is(op, &INDEX_CMP)
                         ? NAMED({"predicate", build_i64_attr(builder, index_predicate(op))})
                     : op_is(op, &INDEX_SIZEOF)
                         ? NAMED({"value", attr_integer(builder->arena, op_result(op)->type, 64)})
                         : op->attrs;
  return replace(conversion, op,
                 VALUES(build_value_with(builder, op->info->data, op_result(op)->type,
                                         op_operands_from(builder->arena, op, 0), attrs)));
}

static bool expand_ceildivui(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  Value *a = op_operand(op, 0), *less = apply_constant(builder, &ARITH_SUBI, a, 1);
  Value *quotient = apply_constant(builder, &ARITH_ADDI,
                                   apply(builder, &ARITH_DIVUI, less, op_operand(op, 1)), 1);
  return replace(
      conversion, op,
      VALUES(build_select(builder, compare_constant(builder, CMP_EQ, a, 0), a, quotient)));
}

static bool expand_sum(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  Value *sum = apply(builder, &ARITH_ADDI, op_operand(op, 0), op_operand(op, 1));
  return replace(conversion, op,
                 VALUES(sum, build_comparison(builder, CMP_ULT, sum, op_operand(op, 0))));
}

// Long multiplication with two digits, each of half the bits. So no wider type is needed.
static Value *upper_half_of_product(Builder *builder, Value *a, Value *b) {
  int64_t half = type_scalar(a->type)->width / 2, mask = (int64_t)(UINT64_MAX >> (64 - half));
  Value *digits[2][2];
  for (size_t i = 0; i < 2; i++) {
    digits[i][0] = apply_constant(builder, &ARITH_ANDI, i ? b : a, mask);
    digits[i][1] = apply_constant(builder, &ARITH_SHRUI, i ? b : a, half);
  }
  Value *carry = apply_constant(builder, &ARITH_SHRUI,
                                apply(builder, &ARITH_MULI, digits[0][0], digits[1][0]), half);
  Value *first =
      apply(builder, &ARITH_ADDI, apply(builder, &ARITH_MULI, digits[0][1], digits[1][0]), carry);
  Value *second = apply(builder, &ARITH_MULI, digits[0][0], digits[1][1]);
  second = apply(builder, &ARITH_ADDI, second, apply_constant(builder, &ARITH_ANDI, first, mask));
  Value *upper = apply(builder, &ARITH_MULI, digits[0][1], digits[1][1]);
  upper = apply(builder, &ARITH_ADDI, upper, apply_constant(builder, &ARITH_SHRUI, first, half));
  return apply(builder, &ARITH_ADDI, upper, apply_constant(builder, &ARITH_SHRUI, second, half));
}

static bool expand_product(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  Value *a = op_operand(op, 0), *b = op_operand(op, 1), *upper;
  const Type *type = a->type;
  unsigned width = type_scalar(type)->width;
  bool is_signed = op_is(op, &ARITH_MULSI_EXTENDED);
  if (width == 64) {
    upper = upper_half_of_product(builder, a, b);
    for (size_t i = 0; is_signed && i < 2; i++) { // a negative factor was taken for 2^64 more
      Value *sign = apply_constant(builder, &ARITH_SHRSI, i ? b : a, 63);
      upper = apply(builder, &ARITH_SUBI, upper, apply(builder, &ARITH_ANDI, sign, i ? a : b));
    }
  } else {
    const Type *wide =
        type_with_element(builder->context, type, type_integer(builder->context, 2 * width));
    Value *x = build_value(builder, conversion->pattern->to, wide, VALUES(a));
    Value *y = build_value(builder, conversion->pattern->to, wide, VALUES(b));
    upper = apply_constant(builder, &ARITH_SHRUI, apply(builder, &ARITH_MULI, x, y), width);
    upper = build_value(builder, &ARITH_TRUNCI, type, VALUES(upper));
  }
  return replace(conversion, op, VALUES(apply(builder, &ARITH_MULI, a, b), upper));
}

static Value *as_floats(Builder *builder, Value *value, const Type *element) {
  const Type *own = type_scalar(value->type), *f32 = type_float(builder->context, 32);
  if (own->width == element->width && own != element) // f16 and bf16
    return as_floats(builder, as_floats(builder, value, f32), element);
  return own == element
             ? value
             : build_value(builder, own->width < element->width ? &ARITH_EXTF : &ARITH_TRUNCF,
                           type_with_element(builder->context, value->type, element),
                           VALUES(value));
}

static Value *size_as(Builder *builder, Value *value, const Type *element) {
  return build_value(builder, &MATH_ABSF, NULL, VALUES(as_floats(builder, value, element)));
}

// Rounds to the nearest, and then takes that number's neighbour if the mode wants the other side.
// A float's bits count up with its size, to infinity.
static Value *build_rounded(Builder *builder, Value *x, const Type *narrow, Rounding mode) {
  Value *nearest = as_floats(builder, x, narrow);
  if (mode == ROUND_TO_EVEN)
    return nearest;
  const Type *wide = type_scalar(x->type),
             *integers = type_with_element(builder->context, x->type,
                                           type_integer(builder->context, narrow->width));
  Value *bits = build_value(builder, &ARITH_BITCAST, integers, VALUES(nearest));
  Value *size = size_as(builder, x, wide);
  Value *grew = build_float_comparison(builder, "ogt", size_as(builder, nearest, wide), size);
  bits = build_select(builder, grew, apply_constant(builder, &ARITH_SUBI, bits, 1), bits);
  Value *inner = build_value(builder, &ARITH_BITCAST, nearest->type, VALUES(bits));
  if (mode == ROUND_TO_ZERO)
    return inner;
  Value *outer = build_value(builder, &ARITH_BITCAST, nearest->type,
                             VALUES(apply_constant(builder, &ARITH_ADDI, bits, 1)));
  Value *below = apply(builder, &ARITH_SUBF, size, size_as(builder, inner, wide));
  if (mode == ROUND_TO_AWAY) {
    Value *above = apply(builder, &ARITH_SUBF, size_as(builder, outer, wide), size);
    return build_select(builder, build_float_comparison(builder, "oeq", below, above), outer,
                        nearest);
  }
  Value *zero = build_float(builder, x->type, 0);
  Value *goes_out =
      apply(builder, &ARITH_ANDI, build_float_comparison(builder, "ogt", below, zero),
            build_float_comparison(builder, mode == ROUND_UP ? "ogt" : "olt", x, zero));
  return build_select(builder, goes_out, outer, inner);
}

static bool expand_rounding(Conversion *conversion, Op *op) {
  return replace(conversion, op,
                 VALUES(build_rounded(&conversion->builder, op_operand(op, 0),
                                      type_scalar(op_result(op)->type), arith_rounding(op))));
}

// Only the exponent of the scale counts.
static bool expand_scaling(Conversion *conversion, Op *op) {
  enum { EXPONENT_OF_F32 = 0x7F800000 };
  Builder *builder = &conversion->builder;
  Context *context = builder->context;
  Value *scale = as_floats(builder, op_operand(op, 1), type_float(context, 32));
  Value *bits = build_value(builder, &ARITH_BITCAST,
                            type_with_element(context, scale->type, type_integer(context, 32)),
                            VALUES(scale));
  scale = build_value(builder, &ARITH_BITCAST, scale->type,
                      VALUES(apply_constant(builder, &ARITH_ANDI, bits, EXPONENT_OF_F32)));
  const Type *result = type_scalar(op_result(op)->type);
  const Type *wider = op_is(op, &ARITH_SCALING_EXTF) ? result : type_scalar(op_operand_type(op, 0));
  Value *source = as_floats(builder, op_operand(op, 0), wider);
  Value *scaled = apply(builder, conversion->pattern->to, source, as_floats(builder, scale, wider));
  return replace(conversion, op,
                 VALUES(build_rounded(builder, scaled, result, arith_rounding(op))));
}

static bool expand_sincos(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  Value *sine = build_value(builder, &MATH_SIN, NULL, VALUES(op_operand(op, 0)));
  return replace(conversion, op,
                 VALUES(sine, build_value(builder, &MATH_COS, NULL, VALUES(op_operand(op, 0)))));
}

static bool expand_clamp(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  Value *below = apply(builder, &ARITH_MINIMUMF, op_operand(op, 0), op_operand(op, 2));
  return replace(conversion, op, VALUES(apply(builder, &ARITH_MAXIMUMF, below, op_operand(op, 1))));
}

// Squares the base for each bit of the power's magnitude, and multiplies where the bit is set.
static Value *positive_power(Builder *builder, const OpInfo *multiply, Value *base, Value *power,
                             Value *one) {
  int64_t known;
  unsigned bits = MIN(type_scalar(power->type)->width, 64);
  while (bits > 1 && value_is_integer(power, &known) && known >= 0 && !(known >> (bits - 1)))
    bits--;
  Value *rest = build_value(builder, &MATH_ABSI, NULL, VALUES(power)), *result = one;
  for (unsigned bit = 0; bit < bits; bit++) {
    base = bit ? apply(builder, multiply, base, base) : base;
    Value *is_set = compare_constant(
        builder, CMP_NE, apply_constant(builder, &ARITH_ANDI, rest, (int64_t)(UINT64_C(1) << bit)),
        0);
    result = build_select(builder, is_set, apply(builder, multiply, result, base), result);
  }
  return result;
}

static bool expand_power(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  Value *base = op_operand(op, 0), *power = op_operand(op, 1);
  bool is_float = op_is(op, &MATH_FPOWI);
  Value *one =
      is_float ? build_float(builder, base->type, 1) : build_integer(builder, base->type, 1);
  Value *result = positive_power(builder, conversion->pattern->to, base, power, one), *inverse;
  if (is_float) {
    inverse = apply(builder, &ARITH_DIVF, one, result);
  } else { // only 1 and -1 have one that is not rounded to 0
    Value *is_unit = build_comparison(builder, CMP_EQ,
                                      build_value(builder, &MATH_ABSI, NULL, VALUES(base)), one);
    inverse = build_select(builder, is_unit, result, build_zero(builder, base->type));
  }
  return replace(
      conversion, op,
      VALUES(build_select(builder, compare_constant(builder, CMP_SLT, power, 0), inverse, result)));
}

static bool expand_test(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  Value *size = build_value(builder, &MATH_ABSF, NULL, VALUES(op_operand(op, 0)));
  const Type *element = type_scalar(size->type);
  const char *predicate = op_is(op, &MATH_ISNAN) ? "uno" : op_is(op, &MATH_ISINF) ? "oeq" : "olt";
  Value *holds =
      build_float_comparison(builder, predicate, size, build_float(builder, size->type, INFINITY));
  if (op_is(op, &MATH_ISNORMAL)) {
    double least = element->width == 64                ? DBL_MIN
                   : strcmp(element->name, "f16") == 0 ? 0x1p-14
                                                       : FLT_MIN;
    holds = apply(
        builder, &ARITH_ANDI, holds,
        build_float_comparison(builder, "oge", size, build_float(builder, size->type, least)));
  }
  return replace(conversion, op, VALUES(holds));
}

#define EXPAND(op, function, with) {"expand-op", &(op), function, with}

const Pattern LLVM_EXPANSION_PATTERNS[] = {
    {"rename-op", NULL, lower_index, NULL},
    EXPAND(ARITH_CEILDIVUI, expand_ceildivui, NULL),
    EXPAND(ARITH_ADDUI_EXTENDED, expand_sum, NULL),
    EXPAND(ARITH_MULSI_EXTENDED, expand_product, &ARITH_EXTSI),
    EXPAND(ARITH_MULUI_EXTENDED, expand_product, &ARITH_EXTUI),
    EXPAND(ARITH_TRUNCF, expand_rounding, NULL),
    EXPAND(ARITH_SCALING_EXTF, expand_scaling, &ARITH_MULF),
    EXPAND(ARITH_SCALING_TRUNCF, expand_scaling, &ARITH_DIVF),
    EXPAND(MATH_SINCOS, expand_sincos, NULL),
    EXPAND(MATH_CLAMPF, expand_clamp, NULL),
    EXPAND(MATH_FPOWI, expand_power, &ARITH_MULF),
    EXPAND(MATH_IPOWI, expand_power, &ARITH_MULI),
    EXPAND(MATH_ISNAN, expand_test, NULL),
    EXPAND(MATH_ISINF, expand_test, NULL),
    EXPAND(MATH_ISFINITE, expand_test, NULL),
    EXPAND(MATH_ISNORMAL, expand_test, NULL),
    {0},
};
