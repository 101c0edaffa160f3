// Numbers of all types are held as 64-bit ones. These functions narrow and widen them.
#include "ir/attr.h"

#include <math.h>

enum { DOUBLE_FRACTION_BITS = 52 };

static int fraction_bits(const Type *type) {
  return type->width == 32 ? 23 : type->name[0] == 'b' ? 7 : 10;
}

static uint64_t low_bits(int count) {
  return (UINT64_C(1) << count) - 1;
}

bool number_holds(const Type *type) {
  return type->kind == TYPE_FLOAT ? str_is_one_of(str_from(type->name), "f64 f32 f16 bf16")
                                  : type->width <= 64;
}

Number number_fit(const Type *type, Number number) {
  if (type->kind == TYPE_FLOAT)
    return type->width == 32 && !isnan(number.real) ? (Number){.real = (double)(float)number.real}
                                                    : number;
  if (type->width == 0 || type->width >= 64)
    return number;
  uint64_t sign = UINT64_C(1) << (type->width - 1);
  uint64_t bits = (uint64_t)number.integer & (sign * 2 - 1);
  return (Number){.integer = (int64_t)(type->name[0] == 'u' ? bits : (bits ^ sign) - sign)};
}

// The processor's conversions would change a signalling NaN, so its bits are moved by hand.
Number number_from_bits(const Type *type, uint64_t bits) {
  if (type->kind != TYPE_FLOAT || type->width == 64)
    return number_fit(type, (Number){.integer = (int64_t)bits});
  int fractions = fraction_bits(type), most = (int)low_bits((int)type->width - 1 - fractions);
  int exponent = (int)(bits >> fractions) & most;
  uint64_t fraction = bits & low_bits(fractions), sign = bits >> (type->width - 1) & 1;
  if (exponent == most)
    return (Number){.integer = (int64_t)(sign << 63 | low_bits(11) << DOUBLE_FRACTION_BITS |
                                         fraction << (DOUBLE_FRACTION_BITS - fractions))};
  double size = ldexp((double)(fraction | (uint64_t)(exponent != 0) << fractions),
                      MAX(exponent, 1) - most / 2 - fractions);
  return (Number){.real = sign ? -size : size};
}

uint64_t number_bits(const Type *type, Number number) {
  uint64_t wide = (uint64_t)number.integer;
  if (type->kind != TYPE_FLOAT || type->width == 64)
    return wide;
  if (isfinite(number.real)) {
    union {
      float real;
      uint32_t bits;
    } single = {(float)number.real};
    return single.bits;
  }
  int fractions = fraction_bits(type), last = (int)type->width - 1;
  uint64_t fraction = (wide & low_bits(DOUBLE_FRACTION_BITS)) >> (DOUBLE_FRACTION_BITS - fractions);
  if (isnan(number.real) && !fraction)
    fraction = UINT64_C(1) << (fractions - 1);
  return wide >> 63 << last | low_bits(last - fractions) << fractions | fraction;
}
