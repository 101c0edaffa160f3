// Attributes: the constant data of operations. They are immutable, and live in an arena.
#pragma once

#include "ir/affine.h"
#include "ir/type.h"

typedef enum {
  ATTR_ANY, // in op records only
  ATTR_UNIT,
  ATTR_INTEGER,
  ATTR_FLOAT,
  ATTR_STRING,
  ATTR_SYMBOL,
  ATTR_TYPE,
  ATTR_ARRAY,
  ATTR_DICTIONARY,
  ATTR_DENSE,
  ATTR_INTEGERS, // array<i64: 1, 2>
  ATTR_AFFINE_MAP,
  ATTR_AFFINE_SET,
  ATTR_DIALECT, // described by a record
  ATTR_OPAQUE,  // kept as text
} AttrKind;

// Which member counts follows from the type beside it. Integers are sign-extended.
typedef union {
  int64_t integer;
  double real;
} Number;

typedef struct Attr Attr;

typedef struct {
  const char *name;
  const Attr *value;
} NamedAttr;

typedef struct {
  const NamedAttr *items;
  size_t count;
} NamedAttrs;

#define NAMED(...) \
  ((NamedAttrs){(NamedAttr[]){__VA_ARGS__}, sizeof((NamedAttr[]){__VA_ARGS__}) / sizeof(NamedAttr)})

struct Attr {
  AttrKind kind;
  const Type *type; // of a number or dense value; the value of ATTR_TYPE; the element of integers
  union {
    size_t count;         // of items, entries, integers or elements; a splat has one element
    const AttrInfo *info; // of ATTR_DIALECT
  };
  union {
    Number number;
    Str string; // ends in a NUL
    const Attr *const *items;
    const NamedAttr *entries;
    const Number *elements;
    const int64_t *integers;
    const AffineMap *map;
  };
};

const Attr *attr_unit(void);
const Attr *attr_number(Arena *arena, const Type *type, Number number);
const Attr *attr_integer(Arena *arena, const Type *type, int64_t value);
// For strings, symbols and opaque attributes.
const Attr *attr_text(Arena *arena, AttrKind kind, Str text);
const Attr *attr_string(Arena *arena, const char *text);
// `body` is what stands between its angle brackets.
const Attr *attr_of_dialect(Arena *arena, const AttrInfo *info, Str body);
const Attr *attr_type(Arena *arena, const Type *type);
const Attr *attr_array(Arena *arena, const Attr *const *items, size_t count);
const Attr *attr_dictionary(Arena *arena, NamedAttrs entries);
// Borrows the elements, and keeps only one when they are all the same.
const Attr *attr_dense(Arena *arena, const Type *type, const Number *elements, size_t count);
const Attr *attr_integers(Arena *arena, const Type *element, const int64_t *values, size_t count);
const Attr *attr_map(Arena *arena, const AffineMap *map);

// The text of an opaque attribute, without the ` : type` that a typed one ends with.
static inline Str attr_text_without_type(const Attr *self) {
  size_t suffix = self->type ? strlen(" : ") + self->type->name_length : 0;
  return str_slice(self->string, 0, self->string.length - suffix);
}

static inline Number attr_element(const Attr *self, size_t index) {
  return self->elements[self->count == 1 ? 0 : index];
}

// Whether a Number can hold the values of the type. Those of others are kept as text.
bool number_holds(const Type *type);
// Rounds or wraps a number to what its type can hold. A float of under 32 bits is not rounded.
Number number_fit(const Type *type, Number number);

// Between a number and the bits that stand for it in memory. A NaN keeps all of them.
Number number_from_bits(const Type *type, uint64_t bits);
// Of a 16-bit float, only infinities and NaNs have bits here.
uint64_t number_bits(const Type *type, Number number);

const Attr *named_attrs_find(NamedAttrs attrs, const char *name);
// A copy with one attribute set, or removed for NULL. The name is borrowed.
NamedAttrs named_attrs_with(Arena *arena, NamedAttrs attrs, const char *name, const Attr *value);
bool attr_equal(const Attr *a, const Attr *b);
uint64_t attr_hash(const Attr *self);

void attr_print(Text *out, const Attr *self);
// `{a = 1, b}` in the order of the names.
void attr_print_dictionary(Text *out, NamedAttrs entries);
void attr_print_number(Text *out, const Type *type, Number number);
void attr_print_quoted(Text *out, Str text);
void attr_print_symbol(Text *out, Str name);
// `dense<...>` without the type.
void attr_print_elements(Text *out, const Attr *dense);
