#include "ir/text/read_number.h"

#include "support/number.h"

static const char *integer_from_text(Str text, bool is_negative, const Type *type, Number *number) {
  uint64_t size;
  if (!number_parse_unsigned(text, &size))
    return memchr(text.data, '.', text.length) ? "is not an integer" : "does not fit";
  unsigned width = MIN(MAX(type->width, 1), 64);
  uint64_t half = UINT64_C(1) << (width - 1);
  bool is_signed = type->name[0] == 's' || type->kind == TYPE_INDEX || type->width > 64;
  if (is_negative ? size > half || type->name[0] == 'u' : size > half - 1 + (is_signed ? 0 : half))
    return "does not fit";
  *number = number_from_bits(type, is_negative ? -size : size);
  return NULL;
}

const char *number_from_text(Str text, bool is_negative, const Type *type, Number *number) {
  if (str_is(text, "true") || str_is(text, "false")) {
    *number = number_from_bits(type, text.data[0] == 't');
    return type->width == 1 && !is_negative ? NULL : "is an i1, and does not fit";
  }
  if (type->kind != TYPE_FLOAT)
    return integer_from_text(text, is_negative, type, number);
  if (str_starts_with(text, "0x")) {
    uint64_t bits;
    if (is_negative || !number_parse_unsigned(text, &bits) ||
        (type->width < 64 && bits >> type->width))
      return "does not give the bits of a value";
    *number = number_from_bits(type, bits);
    return NULL;
  }
  if (!text.length || number_length(text) != text.length)
    return "is not a number";
  double size = number_parse(text);
  *number = number_fit(type, (Number){.real = is_negative ? -size : size});
  return NULL;
}
