// LLVM rounds to bf16 by calling these two, which the C compiler's library has only since GCC 13.
#include <stdint.h>
#include <string.h>

#define EXPORTED __attribute__((weak, visibility("hidden")))

// To the nearest, and a tie to the even one. The result's bits are returned where a bf16 would be:
// at the low end of a floating-point register.
static float round_bits(uint32_t bits) {
  int is_nan = (bits & 0x7FFFFFFF) > 0x7F800000;
  bits = is_nan ? bits >> 16 | 0x40 : (bits + 0x7FFF + (bits >> 16 & 1)) >> 16;
  float result;
  memcpy(&result, &bits, sizeof result);
  return result;
}

static uint32_t bits_of(float value) {
  uint32_t bits;
  memcpy(&bits, &value, sizeof bits);
  return bits;
}

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): LLVM chose the names.
EXPORTED float __truncsfbf2(float value) {
  return round_bits(bits_of(value));
}

// Rounding twice could turn a near tie into a tie. So of the two floats around an inexact value,
// the first step takes the odd one, which is never a tie.
EXPORTED float __truncdfbf2(double value) {
  float near = (float)value;
  uint32_t bits = bits_of(near);
  if (near < value || near > value)
    bits = (bits - (value > 0 ? near > value : near < value)) | 1;
  return round_bits(bits);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
