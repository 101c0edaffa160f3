// The records of attributes. One says what an attribute of an op may be, and how a format shows it.
#pragma once

#include "ir/attr.h"

struct AttrInfo {
  AttrKind kind;
  // Of a dialect's own attribute, `#arith.fastmath`. It holds the text between its `<` and `>`.
  const char *name;
  // Of an integer, or the integers of an array, whose type a format need not show.
  unsigned width;
  // Of an enumeration, separated by spaces. An integer is the position of its case, and a unit
  // attribute has one case.
  const char *cases;
  bool is_symbol_name; // a string that is written `@name`
  // For a format's form of it, where that is not the usual one of its kind.
  const Attr *(*read)(Reader *reader, const AttrInfo *info);
  void (*print)(Text *out, const Attr *attr, const AttrInfo *info);
  bool (*is_next)(const Reader *reader, const AttrInfo *info);
  const AttrInfo *qualified; // for `qualified(...)`, where that is not the form in a dictionary
  const char *keywords;      // that a loaded op's attribute may be, separated by spaces
  const void *data;

  // Of a loaded attribute. If it has a format, it holds all that follows its name.
  const char *summary, *description, *format;
  const char *classes; // as of a type
  Home home;
  bool is_typed; // `: type` may follow it
  const Attr *(*read_body)(Reader *reader, const AttrInfo *info);
};

// clang-format off
extern const AttrInfo A_ANY, A_UNIT, A_INTEGER, A_I32, A_I64, A_STRING, A_SYMBOL, A_SYMBOL_NAME,
    A_TYPE, A_ARRAY, A_DENSE, A_I32_ARRAY, A_I64_ARRAY, A_AFFINE_MAP, A_AFFINE_SET;
// clang-format on

bool attr_info_accepts(const AttrInfo *self, const Attr *attr);
// The case of an enumeration that the attribute is; empty if it is none.
Str attr_info_case(const AttrInfo *self, const Attr *attr);
// The attribute for a case, or for any text of a dialect's attribute. NULL if there is no such
// case.
const Attr *attr_from_case(Context *context, Arena *arena, const AttrInfo *info, Str text);

// Whether it is spelled as the text, which may be NULL.
bool attr_is_spelled(const Attr *attr, const char *text);
// As a format shows it, without what the record says already.
void attr_print_short(Text *out, const Attr *attr, const AttrInfo *info);
