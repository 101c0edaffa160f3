#include "support/number.h"

#include <stdio.h>

size_t number_length(Str text) {
  size_t end = after_digits(text, 0);
  if (str_at(text, end) == '.' && (end || char_is_digit(str_at(text, 1))))
    end = after_digits(text, end + 1);
  if (end && char_is_one_of(str_at(text, end), "eE")) {
    size_t exponent = end + 1 + char_is_one_of(str_at(text, end + 1), "+-");
    if (char_is_digit(str_at(text, exponent)))
      end = after_digits(text, exponent);
  }
  return end;
}

// Up to 15 digits and their power of ten are exact doubles, so one division rounds correctly.
static bool parse_short(Str text, double *value) {
  if (text.length > 15)
    return false;
  int64_t digits = 0, scale = 1;
  bool in_fraction = false;
  for (size_t i = 0; i < text.length; i++) {
    if (text.data[i] == '.') {
      in_fraction = true;
    } else if (char_is_digit(text.data[i])) {
      digits = digits * 10 + (text.data[i] - '0');
      scale *= in_fraction ? 10 : 1;
    } else {
      return false;
    }
  }
  *value = (double)digits / (double)scale;
  return true;
}

double number_parse(Str text) {
  double value;
  if (parse_short(text, &value))
    return value;
  Text copy = {0};
  text_add_str(&copy, text);
  value = strtod(text_string(&copy), NULL);
  text_free(&copy);
  return value;
}

bool number_parse_unsigned(Str text, uint64_t *value) {
  uint64_t base = 10;
  if (str_starts_with(text, "0x")) {
    base = 16;
    text = str_after(text, 2);
  }
  *value = 0;
  for (size_t i = 0; i < text.length; i++) {
    char c = text.data[i];
    uint64_t digit = char_is_digit(c)    ? (uint64_t)(c - '0')
                     : char_is_letter(c) ? (uint64_t)((c | ' ') - 'a' + 10)
                                         : base;
    if (digit >= base || __builtin_mul_overflow(*value, base, value) ||
        __builtin_add_overflow(*value, digit, value))
      return false;
  }
  return text.length > 0;
}

static bool reads_back(const char *spelling, double value, bool single) {
  double read = strtod(spelling, NULL);
  return single ? (float)read == (float)value : read == value;
}

void number_print_shortest(Text *out, double value, bool single) {
  char spelling[40];
  // %g drops trailing zeros, so shorter precisions than the type always keeps need no try.
  for (int digits = single ? 6 : 15; digits <= 17; digits++) {
    snprintf(spelling, sizeof spelling, "%.*g", digits, value);
    if (reads_back(spelling, value, single))
      break;
  }
  text_add(out, spelling);
}

void number_print_exact(Text *out, double value, bool single) {
  char spelling[40];
  snprintf(spelling, sizeof spelling, "%.6e", value);
  if (reads_back(spelling, value, single)) {
    text_add(out, spelling);
    return;
  }
  size_t start = out->count;
  number_print_shortest(out, value, single);
  if (!strchr(out->items + start, '.'))
    text_replace(out, range_at(start + strcspn(out->items + start, "e")), str_from(".0"));
}

void number_print_grouped(Text *out, double count) {
  Text digits = {0};
  text_printf(&digits, "%.0f", count);
  for (size_t i = 0; i < digits.count; i++) {
    text_add(out, i && (digits.count - i) % 3 == 0 ? "," : "");
    text_add_char(out, digits.items[i]);
  }
  text_free(&digits);
}
