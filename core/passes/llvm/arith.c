// Most ops of arith and math are an instruction or intrinsic of LLVM under another name.
#include "dialects/arith.h"
#include "dialects/math.h"
#include "dialects/ub.h"
#include "passes/llvm/to_llvm.h"

// Flags such as `fastmath` only permit changes of the result, so they can be dropped.
static bool rename_op(Conversion *conversion, Op *op) {
  const Attr *predicate = op_attr(op, "predicate");
  rewrite_set_attrs(&conversion->builder, op,
                    (NamedAttrs){&(NamedAttr){"predicate", predicate}, predicate != NULL});
  return convert_in_place(conversion, op);
}

// The other ways to round are expanded.
static bool lower_narrowing(Conversion *conversion, Op *op) {
  return arith_rounding(op) == ROUND_TO_EVEN && rename_op(conversion, op);
}

static bool lower_constant(Conversion *conversion, Op *op) {
  Attr value = *op_attr(op, "value");
  if ((value.kind != ATTR_INTEGER && value.kind != ATTR_FLOAT && value.kind != ATTR_DENSE) ||
      op_result(op)->type->kind == TYPE_MEMREF)
    return conversion_fail(conversion, op,
                           "its value must be a number of at most 64 bits, or a vector of them");
  value.type = conversion_type(conversion, op_result(op)->type);
  return replace_by_value(
      conversion, op,
      build_llvm_constant(&conversion->builder, ARENA_COPY(conversion->builder.arena, &value, 1)));
}

// The pattern's `to` is how it widens.
static bool lower_index_cast(Conversion *conversion, Op *op) {
  Value *value = conversion_operand(conversion, op, 0);
  const Type *type = conversion_type(conversion, op_result(op)->type);
  bool widens = type_scalar(value->type)->width < type_scalar(type)->width;
  if (value->type != type)
    value = build_value(&conversion->builder, widens ? conversion->pattern->to : &LLVM_TRUNC, type,
                        VALUES(value));
  return replace_by_value(conversion, op, value);
}

static Value *build_like(Builder *builder, const Value *model, Number number) {
  const Type *type = model->type;
  return build_llvm_constant(
      builder, type->kind == TYPE_VECTOR
                   ? attr_dense(builder->arena, type, ARENA_COPY(builder->arena, &number, 1), 1)
                   : attr_number(builder->arena, type, number));
}

// Whether the value is a constant, and has this number in any lane.
static bool has_number(const Value *value, int64_t wanted) {
  const Attr *constant = value_constant(value);
  int64_t number;
  for (size_t i = 0; constant && constant->kind == ATTR_DENSE && i < constant->count; i++)
    if (constant->elements[i].integer == wanted)
      return true;
  return value_is_integer(value, &number) && number == wanted;
}

// The processor stops at these divisions, but LLVM makes any number of one that it can see.
static void check_divisor(Conversion *conversion, const Op *op) {
  if (((const LlvmSupport *)conversion->state)->is_interpreted)
    return;
  const Value *left = conversion_operand(conversion, op, 0),
              *right = conversion_operand(conversion, op, 1);
  bool overflows = !op_is(op, &ARITH_DIVUI) && !op_is(op, &ARITH_REMUI) &&
                   right->type->kind == TYPE_INTEGER && right->type->width > 1 &&
                   right->type->width <= 64 && has_number(right, -1) &&
                   has_number(left, INT64_MIN >> (64 - right->type->width));
  if (overflows || has_number(right, 0))
    build_check(conversion, build_llvm_integer(&conversion->builder, 1, 0),
                str_from(overflows ? "the least integer was divided by -1"
                                   : "an integer was divided by zero"));
}

static bool lower_division(Conversion *conversion, Op *op) {
  check_divisor(conversion, op);
  return rename_op(conversion, op);
}

// sdiv rounds toward zero. With a remainder, that was down if the signs agree, and else up.
static bool lower_rounding_division(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  Values operands = conversion_operands(conversion, op);
  check_divisor(conversion, op);
  bool rounds_up = op_is(op, &ARITH_CEILDIVSI);
  Value *quotient = build_value(builder, &LLVM_SDIV, NULL, operands);
  Value *remainder = build_value(builder, &LLVM_SREM, NULL, operands);
  Value *zero = build_like(builder, quotient, (Number){0});
  Value *signs = build_value(builder, &LLVM_XOR, NULL, operands);
  Value *is_inexact = build_llvm_comparison(builder, CMP_NE, remainder, zero);
  Value *went_wrong_way =
      build_llvm_comparison(builder, rounds_up ? CMP_SGE : CMP_SLT, signs, zero);
  Value *is_off = build_value(builder, &LLVM_AND, NULL, VALUES(is_inexact, went_wrong_way));
  Value *next =
      build_value(builder, &LLVM_ADD, NULL,
                  VALUES(quotient, build_like(builder, quotient, (Number){rounds_up ? 1 : -1})));
  return replace_by_value(
      conversion, op,
      build_value(builder, &LLVM_SELECT, next->type, VALUES(is_off, next, quotient)));
}

static bool lower_rsqrt(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  Value *root = build_value(builder, &LLVM_SQRT, NULL, conversion_operands(conversion, op));
  return replace_by_value(
      conversion, op,
      build_value(builder, &LLVM_FDIV, NULL,
                  VALUES(build_like(builder, root, (Number){.real = 1}), root)));
}

static bool lower_with_flag(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  const OpInfo *to = conversion->pattern->to;
  const Attr *no = attr_integer(builder->arena, type_integer(builder->context, 1), 0);
  return replace_by_value(conversion, op,
                          build_value_with(builder, to, NULL, conversion_operands(conversion, op),
                                           NAMED({to->attrs.items[0].name, no})));
}

// The C library has no functions of the narrower floats, so those go through f32.
static Value *call_library(Conversion *conversion, const Op *op, Values numbers) {
  Builder *builder = &conversion->builder;
  const Type *type = numbers.items[0]->type;
  const Type *wide = type->width < 32 ? type_float(builder->context, 32) : type;
  Value **arguments = ARENA_COPY(builder->arena, numbers.items, numbers.count);
  for (size_t i = 0; wide != type && i < numbers.count; i++)
    arguments[i] = build_value(builder, &LLVM_FPEXT, wide, VALUES(arguments[i]));
  const char *name = arena_printf(builder->arena, "%s%s", op->info->name + strlen("math."),
                                  wide->width == 32 ? "f" : "");
  Value *result = op_result(build_library_call(conversion, builder, name, TYPES(wide),
                                               (Values){arguments, numbers.count}, SIZE_MAX));
  return wide == type ? result : build_value(builder, &LLVM_FPTRUNC, type, VALUES(result));
}

// The C library's function of the op's name; for a vector, lane by lane.
static bool lower_to_library(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  Values operands = conversion_operands(conversion, op);
  const Type *type = operands.items[0]->type;
  if (type->kind != TYPE_VECTOR)
    return replace_by_value(conversion, op, call_library(conversion, op, operands));
  Value *result = build_llvm_poison(builder, type), *lanes[2];
  for (int64_t lane = 0; lane < type->dims[0]; lane++) {
    for (size_t i = 0; i < operands.count; i++)
      lanes[i] = build_lane(builder, operands.items[i], lane);
    Value *number = call_library(conversion, op, (Values){lanes, operands.count});
    result = build_with_lane(builder, result, number, lane);
  }
  return replace_by_value(conversion, op, result);
}

#define RENAME(from, to) {"rename-op", &(from), rename_op, &(to)}

const Pattern LLVM_ARITH_PATTERNS[] = {
    {"lower-constant", &ARITH_CONSTANT, lower_constant, NULL},
    {"lower-index-cast", &ARITH_INDEX_CAST, lower_index_cast, &LLVM_SEXT},
    {"lower-index-cast", &ARITH_INDEX_CASTUI, lower_index_cast, &LLVM_ZEXT},
    {"lower-division", &ARITH_DIVSI, lower_division, &LLVM_SDIV},
    {"lower-division", &ARITH_DIVUI, lower_division, &LLVM_UDIV},
    {"lower-division", &ARITH_REMSI, lower_division, &LLVM_SREM},
    {"lower-division", &ARITH_REMUI, lower_division, &LLVM_UREM},
    {"lower-rounding-division", &ARITH_CEILDIVSI, lower_rounding_division, NULL},
    {"lower-rounding-division", &ARITH_FLOORDIVSI, lower_rounding_division, NULL},
    {"lower-rsqrt", &MATH_RSQRT, lower_rsqrt, NULL},
    {"lower-with-flag", &MATH_ABSI, lower_with_flag, &LLVM_ABS},
    {"lower-with-flag", &MATH_CTLZ, lower_with_flag, &LLVM_CTLZ},
    {"lower-with-flag", &MATH_CTTZ, lower_with_flag, &LLVM_CTTZ},
    {"lower-to-library", &MATH_ATAN2, lower_to_library, NULL},
    {"lower-to-library", &MATH_ERF, lower_to_library, NULL},
    {"lower-to-library", &MATH_ERFC, lower_to_library, NULL},
    {"lower-to-library", &MATH_CBRT, lower_to_library, NULL},
    {"lower-to-library", &MATH_SINH, lower_to_library, NULL},
    {"lower-to-library", &MATH_COSH, lower_to_library, NULL},
    {"lower-to-library", &MATH_ASINH, lower_to_library, NULL},
    {"lower-to-library", &MATH_ACOSH, lower_to_library, NULL},
    {"lower-to-library", &MATH_ATANH, lower_to_library, NULL},
    {"lower-to-library", &MATH_EXPM1, lower_to_library, NULL},
    {"lower-to-library", &MATH_LOG1P, lower_to_library, NULL},
    RENAME(ARITH_ADDI, LLVM_ADD),
    RENAME(ARITH_SUBI, LLVM_SUB),
    RENAME(ARITH_MULI, LLVM_MUL),
    RENAME(ARITH_ANDI, LLVM_AND),
    RENAME(ARITH_ORI, LLVM_OR),
    RENAME(ARITH_XORI, LLVM_XOR),
    RENAME(ARITH_SHLI, LLVM_SHL),
    RENAME(ARITH_SHRSI, LLVM_ASHR),
    RENAME(ARITH_SHRUI, LLVM_LSHR),
    RENAME(ARITH_MAXSI, LLVM_SMAX),
    RENAME(ARITH_MINSI, LLVM_SMIN),
    RENAME(ARITH_MAXUI, LLVM_UMAX),
    RENAME(ARITH_MINUI, LLVM_UMIN),
    RENAME(ARITH_ADDF, LLVM_FADD),
    RENAME(ARITH_SUBF, LLVM_FSUB),
    RENAME(ARITH_MULF, LLVM_FMUL),
    RENAME(ARITH_DIVF, LLVM_FDIV),
    RENAME(ARITH_REMF, LLVM_FREM),
    RENAME(ARITH_NEGF, LLVM_FNEG),
    RENAME(ARITH_MAXIMUMF, LLVM_MAXIMUM),
    RENAME(ARITH_MINIMUMF, LLVM_MINIMUM),
    RENAME(ARITH_MAXNUMF, LLVM_MAXNUM),
    RENAME(ARITH_MINNUMF, LLVM_MINNUM),
    RENAME(ARITH_CMPI, LLVM_ICMP),
    RENAME(ARITH_CMPF, LLVM_FCMP),
    RENAME(ARITH_SELECT, LLVM_SELECT),
    RENAME(ARITH_EXTSI, LLVM_SEXT),
    RENAME(ARITH_EXTUI, LLVM_ZEXT),
    RENAME(ARITH_TRUNCI, LLVM_TRUNC),
    RENAME(ARITH_EXTF, LLVM_FPEXT),
    {"rename-op", &ARITH_TRUNCF, lower_narrowing, &LLVM_FPTRUNC},
    RENAME(ARITH_SITOFP, LLVM_SITOFP),
    RENAME(ARITH_UITOFP, LLVM_UITOFP),
    RENAME(ARITH_FPTOSI, LLVM_FPTOSI),
    RENAME(ARITH_FPTOUI, LLVM_FPTOUI),
    RENAME(ARITH_BITCAST, LLVM_BITCAST),
    RENAME(MATH_ABSF, LLVM_FABS),
    RENAME(MATH_SQRT, LLVM_SQRT),
    RENAME(MATH_EXP, LLVM_EXP),
    RENAME(MATH_EXP2, LLVM_EXP2),
    RENAME(MATH_LOG, LLVM_LOG),
    RENAME(MATH_LOG2, LLVM_LOG2),
    RENAME(MATH_LOG10, LLVM_LOG10),
    RENAME(MATH_SIN, LLVM_SIN),
    RENAME(MATH_COS, LLVM_COS),
    RENAME(MATH_TAN, LLVM_TAN),
    RENAME(MATH_ASIN, LLVM_ASIN),
    RENAME(MATH_ACOS, LLVM_ACOS),
    RENAME(MATH_ATAN, LLVM_ATAN),
    RENAME(MATH_TANH, LLVM_TANH),
    RENAME(MATH_FLOOR, LLVM_FLOOR),
    RENAME(MATH_CEIL, LLVM_CEIL),
    RENAME(MATH_ROUND, LLVM_ROUND),
    RENAME(MATH_POWF, LLVM_POW),
    RENAME(MATH_COPYSIGN, LLVM_COPYSIGN),
    RENAME(MATH_FMA, LLVM_FMA),
    RENAME(MATH_TRUNC, LLVM_FTRUNC),
    RENAME(MATH_ROUNDEVEN, LLVM_ROUNDEVEN),
    RENAME(MATH_CTPOP, LLVM_CTPOP),
    RENAME(UB_POISON, LLVM_POISON),
    RENAME(UB_UNREACHABLE, LLVM_UNREACHABLE),
    {0},
};
