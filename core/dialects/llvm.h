// The llvm dialect: LLVM IR, in MLIR's form.
#pragma once

#include "dialects/dialect.h"
#include "dialects/llvm_types.h"

// clang-format off
#define LLVM_OPS(X) \
  X(LLVM_FUNC) \
  X(LLVM_CALL) \
  X(LLVM_RETURN) \
  X(LLVM_BR) \
  X(LLVM_COND_BR) \
  X(LLVM_UNREACHABLE) \
  X(LLVM_GLOBAL) \
  X(LLVM_ADDRESSOF) \
  X(LLVM_CONSTANT) \
  X(LLVM_ZERO) \
  X(LLVM_UNDEF) \
  X(LLVM_POISON) \
  X(LLVM_ALLOCA) \
  X(LLVM_LOAD) \
  X(LLVM_STORE) \
  X(LLVM_GETELEMENTPTR) \
  X(LLVM_EXTRACTVALUE) \
  X(LLVM_INSERTVALUE) \
  X(LLVM_EXTRACTELEMENT) \
  X(LLVM_INSERTELEMENT) \
  X(LLVM_SHUFFLEVECTOR) \
  X(LLVM_ADD) \
  X(LLVM_SUB) \
  X(LLVM_MUL) \
  X(LLVM_SDIV) \
  X(LLVM_UDIV) \
  X(LLVM_SREM) \
  X(LLVM_UREM) \
  X(LLVM_AND) \
  X(LLVM_OR) \
  X(LLVM_XOR) \
  X(LLVM_SHL) \
  X(LLVM_ASHR) \
  X(LLVM_LSHR) \
  X(LLVM_FADD) \
  X(LLVM_FSUB) \
  X(LLVM_FMUL) \
  X(LLVM_FDIV) \
  X(LLVM_FREM) \
  X(LLVM_FNEG) \
  X(LLVM_ICMP) \
  X(LLVM_FCMP) \
  X(LLVM_SELECT) \
  X(LLVM_SEXT) \
  X(LLVM_ZEXT) \
  X(LLVM_TRUNC) \
  X(LLVM_FPEXT) \
  X(LLVM_FPTRUNC) \
  X(LLVM_SITOFP) \
  X(LLVM_UITOFP) \
  X(LLVM_FPTOSI) \
  X(LLVM_FPTOUI) \
  X(LLVM_PTRTOINT) \
  X(LLVM_INTTOPTR) \
  X(LLVM_BITCAST) \
  X(LLVM_FABS) \
  X(LLVM_SQRT) \
  X(LLVM_EXP) \
  X(LLVM_EXP2) \
  X(LLVM_LOG) \
  X(LLVM_LOG2) \
  X(LLVM_LOG10) \
  X(LLVM_SIN) \
  X(LLVM_COS) \
  X(LLVM_TANH) \
  X(LLVM_FLOOR) \
  X(LLVM_CEIL) \
  X(LLVM_ROUND) \
  X(LLVM_POW) \
  X(LLVM_COPYSIGN) \
  X(LLVM_MAXIMUM) \
  X(LLVM_MINIMUM) \
  X(LLVM_MAXNUM) \
  X(LLVM_MINNUM) \
  X(LLVM_SMAX) \
  X(LLVM_SMIN) \
  X(LLVM_UMAX) \
  X(LLVM_UMIN) \
  X(LLVM_FMA) \
  X(LLVM_FMULADD) \
  X(LLVM_TAN) \
  X(LLVM_ASIN) \
  X(LLVM_ACOS) \
  X(LLVM_ATAN) \
  X(LLVM_ATAN2) \
  X(LLVM_FTRUNC) \
  X(LLVM_ROUNDEVEN) \
  X(LLVM_ABS) \
  X(LLVM_CTLZ) \
  X(LLVM_CTTZ) \
  X(LLVM_CTPOP) \
  X(LLVM_REDUCE_ADD) \
  X(LLVM_REDUCE_MUL) \
  X(LLVM_REDUCE_SMAX) \
  X(LLVM_REDUCE_SMIN) \
  X(LLVM_REDUCE_FMAX) \
  X(LLVM_REDUCE_FMIN) \
  X(LLVM_REDUCE_FADD) \
  X(LLVM_REDUCE_FMUL) \
  X(LLVM_MASKED_LOAD) \
  X(LLVM_MASKED_STORE) \
  X(LLVM_MEMCPY) \
  X(LLVM_PREFETCH) \
  X(LLVM_STACKSAVE) \
  X(LLVM_STACKRESTORE)
// clang-format on

LLVM_OPS(DECLARE_OP)

// In `rawConstantIndices`, an index that an operand gives.
#define LLVM_DYNAMIC_INDEX INT32_MIN

// Marks for the back end. On a function that it should compile quickly, and not optimize.
#define MARK_COLD "toy.cold"
// On a function whose loops our own passes have tuned, and that it should leave as they are.
#define MARK_TUNED "toy.tuned"
// It is called once, in a program that is run at once. So its compile time counts as its own.
#define MARK_ONCE "toy.once"
// The function of the run-time library that runs a loop on several threads.
#define RUNTIME_PARALLEL_FOR "toyrt_parallel_for"
// The interpreter's function that takes an index, its dimension's size, and that dimension.
#define RUNTIME_CHECK_INDEX "toyrt_check_index"

extern const AttrInfo LLVM_FASTMATH_FLAGS, LLVM_CONVENTION;
#define LLVM_FASTMATH DEFAULTED("fastmathFlags", &LLVM_FASTMATH_FLAGS, "#llvm.fastmath<none>")
extern const Directive LLVM_LOAD_TYPES, LLVM_STORE_TYPES, LLVM_GEP_INDICES, LLVM_GEP_TYPES;

// A keyword such as `internal`.
Str llvm_linkage(const Op *symbol);
bool llvm_global_is_defined(const Op *global);
// The element inside all of a type's arrays and vectors, and how many there are of it.
const Type *llvm_innermost(const Type *type, int64_t *count);
void llvm_set_linkage(Builder *builder, Op *symbol, const char *linkage);

Value *build_llvm_constant(Builder *builder, const Attr *value);
Value *build_llvm_integer(Builder *builder, unsigned width, int64_t value);
Op *build_llvm_call(Builder *builder, const Op *callee, Values arguments);
Value *build_llvm_address(Builder *builder, const Op *symbol);
// `pointer + index`, counted in elements.
Value *build_llvm_offset(Builder *builder, Value *pointer, const Type *element, Value *index);
Value *build_llvm_alloca(Builder *builder, const Type *element, Value *count);
// Gives the value that was inserted there, where the chain of insertions shows it.
Value *build_llvm_extract(Builder *builder, Value *aggregate, Shape position);
Value *build_llvm_insert(Builder *builder, Value *aggregate, Value *value, Shape position);

// One word of a set of flags, as its bits. `expected` names the words, for the error.
int64_t llvm_read_flag(Reader *reader, const AttrInfo *info, const char *expected);
