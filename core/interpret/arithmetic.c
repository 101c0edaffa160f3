// The ops that compute each lane of their result from the same lanes of their operands, and the
// reductions, which apply one of those along a vector.
#include "dialects/arith.h"
#include "interpret/machine.h"

#include <math.h>

// One lane's question. Integers are sign-extended, and `u` and `v` are `a` and `b` without that.
typedef struct {
  Machine *machine;
  const Type *type, *result_type; // the first is the operands'
  int64_t predicate;
  Number a, b, c;
  uint64_t u, v;
} Lane;

typedef struct {
  const OpInfo *op;
  Number (*compute)(const Lane *lane);
  const OpInfo *reduction; // that applies it along a vector, or NULL
} Arithmetic;

static bool can_divide(const Lane *x, bool is_signed) {
  if (!x->v)
    machine_fail(x->machine, "this divides an integer by zero");
  else if (is_signed && x->b.integer == -1 && x->u == UINT64_C(1) << (x->type->width - 1))
    machine_fail(x->machine, "this divides the least %s by -1, which overflows", x->type->name);
  return !x->machine->has_stopped;
}

// What is out of range has no defined result, but must not be undefined here too.
static uint64_t to_integer(double real) {
  return real >= 0x1p63 && real < 0x1p64    ? (uint64_t)real
         : real >= -0x1p63 && real < 0x1p63 ? (uint64_t)(int64_t)real
                                            : UINT64_C(1) << 63;
}

static bool compare_integers(const Lane *x) {
  bool is_signed = x->predicate < CMP_ULT;
  int order = is_signed ? COMPARE(x->a.integer, x->b.integer) : COMPARE(x->u, x->v);
  const bool answers[] = {order == 0, order != 0, order < 0, order <= 0, order > 0, order >= 0};
  return answers[is_signed ? x->predicate : x->predicate - CMP_ULT + CMP_SLT];
}

static bool compare_floats(const Lane *x) {
  enum { EQUAL = 1, GREATER = 2, LESS = 4 };
  if (isnan(x->a.real) || isnan(x->b.real))
    return x->predicate >= CMP_UEQ;
  int64_t accepted = x->predicate == CMP_UNO ? 0
                     : x->predicate == CMP_TRUE
                         ? CMP_TRUE
                         : x->predicate % CMP_UEQ + (x->predicate >= CMP_UEQ);
  return accepted & (x->a.real == x->b.real ? EQUAL : x->a.real > x->b.real ? GREATER : LESS);
}

// A NaN wins, and -0 is less than 0.
static double extreme(double a, double b, bool is_most) {
  if (isnan(a) || isnan(b))
    return isnan(a) ? a : b;
  return (a == b ? !signbit(a) : a > b) == is_most ? a : b;
}

#define INTEGER(name, value)                      \
  static Number name(const Lane *x) {             \
    return (Number){.integer = (int64_t)(value)}; \
  }
#define REAL(name, value)             \
  static Number name(const Lane *x) { \
    return (Number){.real = (value)}; \
  }
// Narrower floats take the C library's function for `float`, as compiled code does.
#define LIBRARY(name) \
  REAL(call_##name, x->type->width == 64 ? name(x->a.real) : (double)name##f((float)x->a.real))
#define LIBRARY_OF_TWO(name)                                          \
  REAL(call_##name, x->type->width == 64 ? name(x->a.real, x->b.real) \
                                         : (double)name##f((float)x->a.real, (float)x->b.real))

// clang-format off
INTEGER(add, x->u + x->v)
INTEGER(subtract, x->u - x->v)
INTEGER(multiply, x->u * x->v)
INTEGER(divide_signed, can_divide(x, true) ? x->a.integer / x->b.integer : 0)
INTEGER(divide_unsigned, can_divide(x, false) ? x->u / x->v : 0)
INTEGER(remainder_signed, can_divide(x, true) ? x->a.integer % x->b.integer : 0)
INTEGER(remainder_unsigned, can_divide(x, false) ? x->u % x->v : 0)
INTEGER(bits_and, x->u & x->v)
INTEGER(bits_or, x->u | x->v)
INTEGER(bits_xor, x->u ^ x->v)
INTEGER(shift_left, x->u << x->v % 64)
INTEGER(shift_right_signed, x->a.integer >> x->v % 64)
INTEGER(shift_right_unsigned, x->u >> x->v % 64)
INTEGER(most_signed, MAX(x->a.integer, x->b.integer))
INTEGER(least_signed, MIN(x->a.integer, x->b.integer))
INTEGER(most_unsigned, MAX(x->u, x->v))
INTEGER(least_unsigned, MIN(x->u, x->v))
INTEGER(magnitude, x->a.integer < 0 ? 0 - x->u : x->u)
INTEGER(leading_zeros, x->type->width - (x->u ? 64 - (unsigned)__builtin_clzll(x->u) : 0))
INTEGER(trailing_zeros, x->u ? (unsigned)__builtin_ctzll(x->u) : x->type->width)
INTEGER(count_ones, __builtin_popcountll(x->u))
INTEGER(integer_comparison, compare_integers(x))
INTEGER(float_comparison, compare_floats(x))
INTEGER(same, x->a.integer)
INTEGER(without_sign, x->u)
INTEGER(truncated, to_integer(x->a.real))
// By way of a double, an integer would be rounded twice.
REAL(from_signed, x->result_type->width == 32 ? (double)(float)x->a.integer : (double)x->a.integer)
REAL(from_unsigned, x->result_type->width == 32 ? (double)(float)x->u : (double)x->u)
REAL(add_reals, x->a.real + x->b.real)
REAL(subtract_reals, x->a.real - x->b.real)
REAL(multiply_reals, x->a.real * x->b.real)
REAL(divide_reals, x->a.real / x->b.real)
REAL(negate, -x->a.real)
REAL(maximum, extreme(x->a.real, x->b.real, true))
REAL(minimum, extreme(x->a.real, x->b.real, false))
REAL(multiply_add, x->type->width == 64 ? fma(x->a.real, x->b.real, x->c.real)
                   : (double)fmaf((float)x->a.real, (float)x->b.real, (float)x->c.real))
LIBRARY(fabs) LIBRARY(sqrt) LIBRARY(exp) LIBRARY(exp2) LIBRARY(log) LIBRARY(log2) LIBRARY(log10)
LIBRARY(sin) LIBRARY(cos) LIBRARY(tan) LIBRARY(asin) LIBRARY(acos) LIBRARY(atan) LIBRARY(tanh)
LIBRARY(floor) LIBRARY(ceil) LIBRARY(round) LIBRARY(trunc) LIBRARY(nearbyint)
LIBRARY(erf) LIBRARY(expm1) LIBRARY(log1p) LIBRARY(cbrt) LIBRARY(sinh) LIBRARY(cosh)
LIBRARY(erfc) LIBRARY(asinh) LIBRARY(acosh) LIBRARY(atanh)
LIBRARY_OF_TWO(fmod) LIBRARY_OF_TWO(pow) LIBRARY_OF_TWO(atan2) LIBRARY_OF_TWO(copysign)
LIBRARY_OF_TWO(fmax) LIBRARY_OF_TWO(fmin)

static const Arithmetic ARITHMETIC[] = {
  {&LLVM_ADD, add, &LLVM_REDUCE_ADD},             {&LLVM_MUL, multiply, &LLVM_REDUCE_MUL},
  {&LLVM_SMAX, most_signed, &LLVM_REDUCE_SMAX},   {&LLVM_SMIN, least_signed, &LLVM_REDUCE_SMIN},
  {&LLVM_FADD, add_reals, &LLVM_REDUCE_FADD},     {&LLVM_FMUL, multiply_reals, &LLVM_REDUCE_FMUL},
  {&LLVM_MAXNUM, call_fmax, &LLVM_REDUCE_FMAX},   {&LLVM_MINNUM, call_fmin, &LLVM_REDUCE_FMIN},
#define ROW(op, function) {&LLVM_##op, function, NULL}
  ROW(SUB, subtract),            ROW(SDIV, divide_signed),       ROW(UDIV, divide_unsigned),
  ROW(SREM, remainder_signed),   ROW(UREM, remainder_unsigned),  ROW(AND, bits_and),
  ROW(OR, bits_or),              ROW(XOR, bits_xor),             ROW(SHL, shift_left),
  ROW(ASHR, shift_right_signed), ROW(LSHR, shift_right_unsigned), ROW(UMAX, most_unsigned),
  ROW(UMIN, least_unsigned),     ROW(ABS, magnitude),            ROW(CTLZ, leading_zeros),
  ROW(CTTZ, trailing_zeros),     ROW(CTPOP, count_ones),         ROW(ICMP, integer_comparison),
  ROW(FCMP, float_comparison),   ROW(SEXT, same),                ROW(ZEXT, without_sign),
  ROW(TRUNC, same),              ROW(FPEXT, same),               ROW(FPTRUNC, same),
  ROW(PTRTOINT, same),           ROW(INTTOPTR, without_sign),    ROW(FPTOSI, truncated),
  ROW(FPTOUI, truncated),        ROW(SITOFP, from_signed),       ROW(UITOFP, from_unsigned),
  ROW(FSUB, subtract_reals),     ROW(FDIV, divide_reals),        ROW(FREM, call_fmod),
  ROW(FNEG, negate),             ROW(MAXIMUM, maximum),          ROW(MINIMUM, minimum),
  ROW(FMA, multiply_add),        ROW(FMULADD, multiply_add),     ROW(FABS, call_fabs),
  ROW(SQRT, call_sqrt),          ROW(EXP, call_exp),             ROW(EXP2, call_exp2),
  ROW(LOG, call_log),            ROW(LOG2, call_log2),           ROW(LOG10, call_log10),
  ROW(SIN, call_sin),            ROW(COS, call_cos),             ROW(TAN, call_tan),
  ROW(ASIN, call_asin),          ROW(ACOS, call_acos),           ROW(ATAN, call_atan),
  ROW(TANH, call_tanh),          ROW(FLOOR, call_floor),         ROW(CEIL, call_ceil),
  ROW(ROUND, call_round),        ROW(FTRUNC, call_trunc),        ROW(ROUNDEVEN, call_nearbyint),
  ROW(POW, call_pow),            ROW(ATAN2, call_atan2),         ROW(COPYSIGN, call_copysign),
};

// The functions of the C library that a program may declare, also with an `f`.
static const struct {
  const char *name;
  size_t operands;
  Arithmetic arithmetic;
} FUNCTIONS[] = {
#define NAMED_ROW(name, operands) {#name, operands, {.compute = call_##name}}
  NAMED_ROW(fabs, 1),  NAMED_ROW(sqrt, 1),  NAMED_ROW(exp, 1),   NAMED_ROW(exp2, 1),
  NAMED_ROW(log, 1),   NAMED_ROW(log2, 1),  NAMED_ROW(log10, 1), NAMED_ROW(sin, 1),
  NAMED_ROW(cos, 1),   NAMED_ROW(tan, 1),   NAMED_ROW(asin, 1),  NAMED_ROW(acos, 1),
  NAMED_ROW(atan, 1),  NAMED_ROW(tanh, 1),  NAMED_ROW(floor, 1), NAMED_ROW(ceil, 1),
  NAMED_ROW(round, 1), NAMED_ROW(trunc, 1), NAMED_ROW(erf, 1),   NAMED_ROW(expm1, 1),
  NAMED_ROW(log1p, 1), NAMED_ROW(fmod, 2),  NAMED_ROW(pow, 2),   NAMED_ROW(atan2, 2),
  NAMED_ROW(fmax, 2),  NAMED_ROW(fmin, 2),  NAMED_ROW(cbrt, 1),  NAMED_ROW(sinh, 1),
  NAMED_ROW(cosh, 1),  NAMED_ROW(erfc, 1),  NAMED_ROW(asinh, 1), NAMED_ROW(acosh, 1),
  NAMED_ROW(atanh, 1), NAMED_ROW(copysign, 2),
};
// clang-format on

static Lane lane_of(Machine *machine, const Instruction *self) {
  return (Lane){machine, type_scalar(op_operand_type(self->op, 0)),
                type_scalar(op_result(self->op)->type), .predicate = self->number};
}

static Number compute(const Instruction *self, Lane *lane) {
  unsigned width = lane->type->width;
  uint64_t mask = width && width < 64 ? (UINT64_C(1) << width) - 1 : UINT64_MAX;
  lane->u = (uint64_t)lane->a.integer & mask;
  lane->v = (uint64_t)lane->b.integer & mask;
  return value_fit(lane->result_type, ((const Arithmetic *)self->data)->compute(lane));
}

static void run_lanes(Machine *machine, const Instruction *self) {
  Lane lane = lane_of(machine, self);
  size_t last = self->op->operand_count - 1;
  for (size_t i = 0; i < self->slots; i++) {
    lane.a = operand(machine, self, 0)[i];
    lane.b = operand(machine, self, MIN(1, last))[i];
    lane.c = operand(machine, self, last)[i];
    result(machine, self)[i] = compute(self, &lane);
  }
}

// With two operands, the first is the value to start from.
static void run_reduction(Machine *machine, const Instruction *self) {
  Lane lane = lane_of(machine, self);
  size_t last = self->op->operand_count - 1;
  lane.a = *operand(machine, self, 0);
  for (int64_t i = !last; i < op_operand_type(self->op, last)->dims[0]; i++) {
    lane.b = operand(machine, self, last)[i];
    lane.a = compute(self, &lane);
  }
  *result(machine, self) = lane.a;
}

static const Arithmetic *find_function(const Op *call) {
  const Type *type = call->result_count ? op_result(call)->type : NULL;
  for (size_t i = 0; type && i < call->operand_count; i++)
    type = op_operand_type(call, i) == type ? type : NULL;
  if (!type || type->kind != TYPE_FLOAT)
    return NULL;
  Str name = symbol_referenced(call);
  name.length -= type->width == 32 && str_ends_with(name, "f");
  for (size_t i = 0; i < COUNT_OF(FUNCTIONS); i++)
    if (str_is(name, FUNCTIONS[i].name) && call->operand_count == FUNCTIONS[i].operands)
      return &FUNCTIONS[i].arithmetic;
  return NULL;
}

bool prepare_arithmetic(Instruction *self) {
  const Arithmetic *found = op_is(self->op, &LLVM_CALL) ? find_function(self->op) : NULL;
  for (size_t i = 0; !found && i < COUNT_OF(ARITHMETIC); i++)
    if (op_is(self->op, ARITHMETIC[i].op) || op_is(self->op, ARITHMETIC[i].reduction))
      found = &ARITHMETIC[i];
  if (!found)
    return false;
  self->run = op_is(self->op, found->reduction) ? run_reduction : run_lanes;
  self->number = op_integer_attr(self->op, "predicate", 0);
  self->data = found;
  return true;
}
