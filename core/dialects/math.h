// The math dialect.
#pragma once

#include "dialects/dialect.h"

// clang-format off
#define MATH_OPS(X) \
  X(MATH_ABSF) \
  X(MATH_SQRT) \
  X(MATH_RSQRT) \
  X(MATH_EXP) \
  X(MATH_EXP2) \
  X(MATH_LOG) \
  X(MATH_LOG2) \
  X(MATH_LOG10) \
  X(MATH_SIN) \
  X(MATH_COS) \
  X(MATH_TANH) \
  X(MATH_FLOOR) \
  X(MATH_CEIL) \
  X(MATH_ROUND) \
  X(MATH_POWF) \
  X(MATH_COPYSIGN) \
  X(MATH_FMA) \
  X(MATH_TRUNC) \
  X(MATH_ROUNDEVEN) \
  X(MATH_TAN) \
  X(MATH_ASIN) \
  X(MATH_ACOS) \
  X(MATH_ATAN) \
  X(MATH_ATAN2) \
  X(MATH_ERF) \
  X(MATH_EXPM1) \
  X(MATH_LOG1P) \
  X(MATH_SINH) \
  X(MATH_COSH) \
  X(MATH_ASINH) \
  X(MATH_ACOSH) \
  X(MATH_ATANH) \
  X(MATH_CBRT) \
  X(MATH_ERFC) \
  X(MATH_SINCOS) \
  X(MATH_CLAMPF) \
  X(MATH_FPOWI) \
  X(MATH_IPOWI) \
  X(MATH_ISNAN) \
  X(MATH_ISINF) \
  X(MATH_ISFINITE) \
  X(MATH_ISNORMAL) \
  X(MATH_ABSI) \
  X(MATH_CTLZ) \
  X(MATH_CTTZ) \
  X(MATH_CTPOP)
// clang-format on

MATH_OPS(DECLARE_OP)
