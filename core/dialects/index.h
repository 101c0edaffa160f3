// The index dialect: arithmetic on `index`, whose types need not be written.
#pragma once

#include "dialects/dialect.h"

// Each with its twin in the arith dialect, which is the `data` of its record.
// clang-format off
#define INDEX_ARITHMETIC(X) \
  X(ADDI, "add", "Adds.") \
  X(SUBI, "sub", "Subtracts.") \
  X(MULI, "mul", "Multiplies.") \
  X(DIVSI, "divs", "Divides as signed, rounding toward zero.") \
  X(DIVUI, "divu", "Divides as unsigned.") \
  X(CEILDIVSI, "ceildivs", "Divides as signed, rounding up.") \
  X(CEILDIVUI, "ceildivu", "Divides as unsigned, rounding up.") \
  X(FLOORDIVSI, "floordivs", "Divides as signed, rounding down.") \
  X(REMSI, "rems", "The remainder of a signed division.") \
  X(REMUI, "remu", "The remainder of an unsigned division.") \
  X(MAXSI, "maxs", "The larger, as signed.") \
  X(MAXUI, "maxu", "The larger, as unsigned.") \
  X(MINSI, "mins", "The smaller, as signed.") \
  X(MINUI, "minu", "The smaller, as unsigned.") \
  X(SHLI, "shl", "Shifts left.") \
  X(SHRSI, "shrs", "Shifts right, keeping the sign.") \
  X(SHRUI, "shru", "Shifts right, filling with zeros.") \
  X(ANDI, "and", "Bitwise and.") \
  X(ORI, "or", "Bitwise or.") \
  X(XORI, "xor", "Bitwise exclusive or.")

#define INDEX_OPS(X) \
  X(INDEX_CONSTANT) \
  X(INDEX_BOOL_CONSTANT) \
  X(INDEX_CMP) \
  X(INDEX_CASTS) \
  X(INDEX_CASTU) \
  X(INDEX_SIZEOF)
// clang-format on

INDEX_OPS(DECLARE_OP)

// The predicate of an `index.cmp`, as `arith.cmpi` numbers it; -1 if it has none.
int64_t index_predicate(const Op *op);
