#include "ir/attr_info.h"
#include "ir/type_spelling.h"
#include "support/number.h"

#include <inttypes.h>
#include <math.h>

// Past this many elements MLIR prints a dense value's bytes in hexadecimal.
enum { MOST_DECIMAL_ELEMENTS = 100 };

void attr_print_number(Text *out, const Type *type, Number number) {
  if (type->kind == TYPE_FLOAT && isfinite(number.real))
    number_print_exact(out, number.real, type->width == 32);
  else if (type->kind == TYPE_FLOAT)
    text_printf(out, "0x%" PRIX64, number_bits(type, number));
  else if (strcmp(type->name, "i1") == 0)
    text_add(out, number.integer ? "true" : "false");
  else if (type->name[0] == 'u')
    text_printf(out, "%" PRIu64, (uint64_t)number.integer);
  else
    text_add_integer(out, number.integer);
}

void attr_print_quoted(Text *out, Str text) {
  text_add_char(out, '"');
  for (size_t i = 0; i < text.length; i++) {
    unsigned char c = (unsigned char)text.data[i];
    if (c == '\\')
      text_add(out, "\\\\");
    else if (c < ' ' || c > '~' || c == '"')
      text_printf(out, "\\%02X", c);
    else
      text_add_char(out, (char)c);
  }
  text_add_char(out, '"');
}

static void print_name(Text *out, Str name) {
  bool is_bare = char_is_letter(str_at(name, 0));
  for (size_t i = 0; i < name.length; i++)
    is_bare &= char_is_word(name.data[i]) || char_is_one_of(name.data[i], "$.");
  (is_bare ? text_add_str : attr_print_quoted)(out, name);
}

void attr_print_symbol(Text *out, Str name) {
  text_add_char(out, '@');
  print_name(out, name);
}

static void print_bytes(Text *out, const Attr *dense) {
  static const char DIGITS[] = "0123456789ABCDEF";
  text_add(out, "\"0x");
  for (size_t i = 0; i < dense->count; i++) {
    uint64_t bits = number_bits(dense->type->element, dense->elements[i]);
    for (unsigned shift = 0; shift < dense->type->element->width; shift += 8)
      text_add_str(out,
                   (Str){(char[]){DIGITS[bits >> shift >> 4 & 15], DIGITS[bits >> shift & 15]}, 2});
  }
  text_add_char(out, '"');
}

static void print_rows(Text *out, const Attr *dense, size_t level, size_t *next) {
  if (level == dense->type->rank) {
    attr_print_number(out, dense->type->element, dense->elements[(*next)++]);
    return;
  }
  text_add_char(out, '[');
  for (size_t i = 0; i < (size_t)dense->type->dims[level]; i++) {
    text_add_comma(out, i);
    print_rows(out, dense, level + 1, next);
  }
  text_add_char(out, ']');
}

void attr_print_elements(Text *out, const Attr *dense) {
  unsigned width = dense->type->element->width;
  size_t next = 0;
  text_add(out, "dense<");
  if (dense->count > MOST_DECIMAL_ELEMENTS && (width == 32 || width == 64))
    print_bytes(out, dense);
  else if (dense->count)
    print_rows(out, dense, dense->count == 1 ? dense->type->rank : 0, &next);
  text_add_char(out, '>');
}

static int by_name(const void *a, const void *b) {
  return strcmp(((const NamedAttr *)a)->name, ((const NamedAttr *)b)->name);
}

void attr_print_dictionary(Text *out, NamedAttrs entries) {
  Vec(NamedAttr) sorted = {0};
  vec_splice(&sorted, 0, 0, entries.items, entries.count);
  vec_sort(&sorted, by_name);
  text_add_char(out, '{');
  VEC_EACH (entry, &sorted) {
    text_add_comma(out, (size_t)(entry - sorted.items));
    print_name(out, str_from(entry->name));
    if (entry->value->kind != ATTR_UNIT) {
      text_add(out, " = ");
      attr_print(out, entry->value);
    }
  }
  text_add_char(out, '}');
  vec_free(&sorted);
}

static void print_array(Text *out, const Attr *array) {
  text_add_char(out, '[');
  for (size_t i = 0; i < array->count; i++) {
    const Attr *item = array->items[i];
    text_add_comma(out, i);
    if (item->kind == ATTR_INTEGER && strcmp(item->type->name, "i64") == 0)
      text_add_integer(out, item->number.integer);
    else if (item->kind == ATTR_FLOAT && strcmp(item->type->name, "f64") == 0 &&
             isfinite(item->number.real))
      attr_print_number(out, item->type, item->number);
    else
      attr_print(out, item);
  }
  text_add_char(out, ']');
}

static void print_integers(Text *out, const Attr *list) {
  for (size_t i = 0; i < list->count; i++) {
    text_add_comma(out, i);
    attr_print_number(out, list->type, (Number){list->integers[i]});
  }
}

bool attr_is_spelled(const Attr *attr, const char *text) {
  if (!text)
    return false;
  Text own = {0};
  attr_print(&own, attr);
  bool is_same = str_is(text_str(&own), text);
  text_free(&own);
  return is_same;
}

void attr_print_short(Text *out, const Attr *attr, const AttrInfo *info) {
  if (info->print) {
    info->print(out, attr, info);
  } else if (info->kind == ATTR_DIALECT) {
    text_printf(out, "<%s>", attr->string.data);
  } else if (info->cases) {
    text_add_str(out, attr_info_case(info, attr));
  } else if (info->is_symbol_name) {
    attr_print_symbol(out, attr->string);
  } else if (info->kind == ATTR_INTEGER && info->width) {
    text_add_integer(out, attr->number.integer);
  } else if (info->kind == ATTR_INTEGERS) {
    text_add_char(out, '[');
    print_integers(out, attr);
    text_add_char(out, ']');
  } else {
    attr_print(out, attr);
  }
}

void attr_print(Text *out, const Attr *self) {
  switch (self->kind) {
  case ATTR_ANY:
  case ATTR_UNIT:
    text_add(out, "unit");
    break;
  case ATTR_INTEGER:
  case ATTR_FLOAT:
    attr_print_number(out, self->type, self->number);
    if (strcmp(self->type->name, "i1") != 0)
      text_printf(out, " : %s", self->type->name);
    break;
  case ATTR_STRING:
    attr_print_quoted(out, self->string);
    break;
  case ATTR_SYMBOL:
    attr_print_symbol(out, self->string);
    break;
  case ATTR_TYPE:
    text_add(out, self->type->name);
    break;
  case ATTR_ARRAY:
    print_array(out, self);
    break;
  case ATTR_DICTIONARY:
    attr_print_dictionary(out, (NamedAttrs){self->entries, self->count});
    break;
  case ATTR_DENSE:
    attr_print_elements(out, self);
    text_printf(out, " : %s", self->type->name);
    break;
  case ATTR_INTEGERS:
    text_printf(out, "array<%s%s", self->type->name, self->count ? ": " : "");
    print_integers(out, self);
    text_add_char(out, '>');
    break;
  case ATTR_AFFINE_MAP:
  case ATTR_AFFINE_SET:
    affine_map_print(out, self->map);
    break;
  case ATTR_DIALECT:
    if (self->info->read_body)
      spell_with_dialect(out, self->info->name, self->string);
    else
      text_printf(out, "%s<%s>", self->info->name, self->string.data);
    if (self->type)
      text_printf(out, " : %s", self->type->name);
    break;
  case ATTR_OPAQUE:
    text_add_str(out, self->string);
    break;
  }
}
