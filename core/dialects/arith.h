// The arith dialect.
#pragma once

#include "dialects/dialect.h"

// clang-format off
#define ARITH_OPS(X) \
  X(ARITH_CONSTANT) \
  X(ARITH_ADDI) \
  X(ARITH_SUBI) \
  X(ARITH_MULI) \
  X(ARITH_DIVSI) \
  X(ARITH_DIVUI) \
  X(ARITH_REMSI) \
  X(ARITH_REMUI) \
  X(ARITH_CEILDIVSI) \
  X(ARITH_CEILDIVUI) \
  X(ARITH_FLOORDIVSI) \
  X(ARITH_ADDUI_EXTENDED) \
  X(ARITH_MULSI_EXTENDED) \
  X(ARITH_MULUI_EXTENDED) \
  X(ARITH_ANDI) \
  X(ARITH_ORI) \
  X(ARITH_XORI) \
  X(ARITH_SHLI) \
  X(ARITH_SHRSI) \
  X(ARITH_SHRUI) \
  X(ARITH_MAXSI) \
  X(ARITH_MINSI) \
  X(ARITH_MAXUI) \
  X(ARITH_MINUI) \
  X(ARITH_ADDF) \
  X(ARITH_SUBF) \
  X(ARITH_MULF) \
  X(ARITH_DIVF) \
  X(ARITH_REMF) \
  X(ARITH_NEGF) \
  X(ARITH_MAXIMUMF) \
  X(ARITH_MINIMUMF) \
  X(ARITH_MAXNUMF) \
  X(ARITH_MINNUMF) \
  X(ARITH_CMPI) \
  X(ARITH_CMPF) \
  X(ARITH_SELECT) \
  X(ARITH_INDEX_CAST) \
  X(ARITH_INDEX_CASTUI) \
  X(ARITH_EXTSI) \
  X(ARITH_EXTUI) \
  X(ARITH_TRUNCI) \
  X(ARITH_EXTF) \
  X(ARITH_TRUNCF) \
  X(ARITH_SCALING_EXTF) \
  X(ARITH_SCALING_TRUNCF) \
  X(ARITH_SITOFP) \
  X(ARITH_UITOFP) \
  X(ARITH_FPTOSI) \
  X(ARITH_FPTOUI) \
  X(ARITH_BITCAST)
// clang-format on

ARITH_OPS(DECLARE_OP)

extern const AttrInfo ARITH_FASTMATH;
#define FASTMATH DEFAULTED("fastmath", &ARITH_FASTMATH, "#arith.fastmath<none>")
#define FORMAT_FASTMATH " (`fastmath` `` $fastmath^)?"

// What a cast does besides keeping the shape. It is the `data` of the cast's record.
typedef struct {
  enum { CAST_CONVERTS, CAST_WIDENS, CAST_NARROWS, CAST_INDEX, CAST_BITS, CAST_ALL_BITS } kind;
} CastInfo;

#define INTEGER_PREDICATES "eq ne slt sle sgt sge ult ule ugt uge"
typedef enum {
  CMP_EQ,
  CMP_NE,
  CMP_SLT,
  CMP_SLE,
  CMP_SGT,
  CMP_SGE,
  CMP_ULT,
  CMP_ULE,
  CMP_UGT,
  CMP_UGE
} Predicate;

// Of floats: false, oeq, ogt, oge, olt, ole, one, ord; then ueq to une, uno and true.
enum { CMP_OLT = 4, CMP_UEQ = 8, CMP_UNO = 14, CMP_TRUE = 15 };

// Hooks that the llvm dialect and the small dialects share.
void constant_verify(Check *check, const Op *op);
void comparison_verify(Check *check, const Op *op);
const Type *comparison_result_type(Context *context, const Op *op);
void select_verify(Check *check, const Op *op);

void cast_verify(Check *check, const Op *op);

typedef enum { ROUND_TO_EVEN, ROUND_DOWN, ROUND_UP, ROUND_TO_ZERO, ROUND_TO_AWAY } Rounding;
extern const AttrInfo ARITH_ROUNDING;
#define ROUNDING OPTIONAL("roundingmode", &ARITH_ROUNDING)
#define FORMAT_ROUNDING " ($roundingmode^)?"
// How a `truncf` or a `scaling_truncf` rounds.
Rounding arith_rounding(const Op *op);

Value *build_constant(Builder *builder, const Attr *value);
Value *build_index(Builder *builder, int64_t value);
// Of a number, vector or tensor type.
Value *build_zero(Builder *builder, const Type *type);
// Of an integer type, or a vector of it.
Value *build_integer(Builder *builder, const Type *type, int64_t number);
// Of a float type, or a vector of it.
Value *build_float(Builder *builder, const Type *type, double number);
// One of `+ - * /` on integers or floats, as the operands are. Integer arithmetic is folded.
Value *build_arithmetic(Builder *builder, char sign, Value *a, Value *b);
Value *build_comparison(Builder *builder, Predicate predicate, Value *a, Value *b);
Value *build_select(Builder *builder, Value *condition, Value *a, Value *b);
// The predicate is as `arith.cmpf` spells it.
Value *build_float_comparison(Builder *builder, const char *predicate, Value *a, Value *b);
// Whether its `fastmath` has this flag, or all of them.
bool op_has_fastmath(const Op *op, const char *flag);
void op_allow_fastmath(Builder *builder, Op *op, const char *flag);
// Converts a number to another type, as a signed one.
Value *build_number_cast(Builder *builder, Value *value, const Type *type);
