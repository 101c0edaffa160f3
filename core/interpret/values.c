// How values lie in slots and in memory, as on the 64-bit little-endian processors that we run on.
#include "interpret/machine.h"

#include <math.h>

// Sizes stop here, so that they cannot overflow. No allocation is as large.
#define ENDLESS (UINT64_C(1) << 40)

static uint64_t aligned(uint64_t size, uint64_t alignment) {
  return (size + alignment - 1) / alignment * alignment;
}

static uint64_t times(uint64_t size, int64_t count) {
  uint64_t product;
  return __builtin_mul_overflow(size, (uint64_t)count, &product) ? ENDLESS : MIN(product, ENDLESS);
}

static unsigned bits_of(const Type *scalar) {
  return scalar->kind == TYPE_DIALECT ? 64 : scalar->width;
}

Footprint footprint_before(Machine *machine, const Type *type, int64_t member) {
  if (type->info != &LLVM_STRUCT_TYPE) {
    Footprint each = footprint_of(machine, type->element);
    return (Footprint){times(each.slots, member), times(each.size, member),
                       .alignment = each.alignment};
  }
  Footprint self = {.alignment = 1};
  for (size_t i = 0; i < type->members.count && i <= (size_t)member; i++) {
    Footprint each = footprint_of(machine, type->members.items[i]);
    uint64_t alignment = llvm_struct_is_packed(type) ? 1 : each.alignment;
    self.size = aligned(self.size, alignment) + (i < (size_t)member ? each.size : 0);
    self.slots += i < (size_t)member ? each.slots : 0;
    self.alignment = MAX(self.alignment, alignment);
  }
  return self;
}

static Footprint measure(Machine *machine, const Type *type) {
  if (type->info == &LLVM_STRUCT_TYPE || type->info == &LLVM_ARRAY_TYPE) {
    Footprint self = footprint_before(
        machine, type,
        type->info == &LLVM_ARRAY_TYPE ? type->dims[0] : (int64_t)type->members.count);
    self.stored = self.size = MIN(aligned(self.size, self.alignment), ENDLESS);
    return self;
  }
  const Type *scalar = type_scalar(type);
  int64_t lanes = type->kind == TYPE_VECTOR && type->rank == 1 ? type->dims[0] : scalar == type;
  bool is_number = scalar->kind == TYPE_INTEGER || scalar->kind == TYPE_FLOAT;
  if (lanes <= 0 ||
      !(is_number ? scalar->width && number_holds(scalar) : scalar->info == &LLVM_POINTER_TYPE)) {
    machine_fail(machine, "the interpreter has no type like %s", type->name);
    return (Footprint){1, 1, 1, 1};
  }
  Footprint self = {(uint64_t)lanes, 1, .stored = (times(bits_of(scalar), lanes) + 7) / 8};
  while (self.size < self.stored)
    self.size *= 2;
  self.alignment = self.size;
  return self;
}

Footprint footprint_of(Machine *machine, const Type *type) {
  const Footprint *known = map_get_pointer(&machine->footprints, type);
  if (known)
    return *known;
  Footprint self = measure(machine, type);
  map_put_pointer(&machine->footprints, type, ARENA_COPY(&machine->arena, &self, 1));
  return self;
}

// Of f16 and bf16.
typedef struct {
  int fraction_bits, bias;
} HalfFormat;

static HalfFormat half_format(const Type *type) {
  return type->name[0] == 'b' ? (HalfFormat){7, 127} : (HalfFormat){10, 15};
}

// Of the last place's unit, in a number of that size.
static int half_unit_exponent(HalfFormat format, double real) {
  return MAX(real == 0 ? INT32_MIN : ilogb(real), 1 - format.bias) - format.fraction_bits;
}

static bool is_finite_half(const Type *type, Number number) {
  return type->kind == TYPE_FLOAT && type->width == 16 && isfinite(number.real);
}

Number value_fit(const Type *type, Number number) {
  if (!is_finite_half(type, number))
    return number_fit(type, number);
  HalfFormat format = half_format(type);
  int unit = half_unit_exponent(format, number.real);
  double rounded = ldexp(nearbyint(ldexp(number.real, -unit)), unit);
  return (Number){.real = fabs(rounded) >= ldexp(1, format.bias + 1) ? copysign(INFINITY, rounded)
                                                                     : rounded};
}

static uint64_t bits_of_value(const Type *type, Number number) {
  if (!is_finite_half(type, number))
    return number_bits(type, number);
  HalfFormat format = half_format(type);
  int unit = half_unit_exponent(format, number.real);
  // The leading one of a normal number carries into the exponent.
  uint64_t exponent = (uint64_t)(unit + format.fraction_bits + format.bias - 1);
  return (signbit(number.real) ? 0x8000U : 0) + (exponent << format.fraction_bits) +
         (uint64_t)ldexp(fabs(number.real), -unit);
}

static size_t lanes_of(const Type *type) {
  return type->kind == TYPE_VECTOR ? (size_t)type->dims[0] : 1;
}

// A vector's lanes are packed, even where they are not whole bytes.
void value_encode(const Type *type, const Number *value, uint8_t *bytes) {
  const Type *scalar = type_scalar(type);
  size_t width = bits_of(scalar), lanes = lanes_of(type);
  if (width % 8)
    memset(bytes, 0, (width * lanes + 7) / 8);
  for (size_t lane = 0; lane < lanes; lane++) {
    uint64_t bits = bits_of_value(scalar, value[lane]);
    if (width % 8 == 0)
      memcpy(bytes + lane * width / 8, &bits, width / 8);
    for (size_t i = 0, at = lane * width; width % 8 && i < width; i++, at++)
      bytes[at / 8] |= (uint8_t)((bits >> i & 1) << at % 8);
  }
}

void value_decode(const Type *type, const uint8_t *bytes, Number *value) {
  const Type *scalar = type_scalar(type);
  size_t width = bits_of(scalar), lanes = lanes_of(type);
  for (size_t lane = 0; lane < lanes; lane++) {
    uint64_t bits = 0;
    if (width % 8 == 0)
      memcpy(&bits, bytes + lane * width / 8, width / 8);
    for (size_t i = 0, at = lane * width; width % 8 && i < width; i++, at++)
      bits |= (uint64_t)(bytes[at / 8] >> at % 8 & 1) << i;
    value[lane] = number_from_bits(scalar, bits);
  }
}
