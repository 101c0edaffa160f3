// Types. They are uniqued by their spelling, so equal types are equal pointers.
#pragma once

#include "ir/context.h"
#include "support/limits.h"

typedef enum {
  TYPE_UNKNOWN, // of broken code and of opaque ops' results; it satisfies every check
  TYPE_OPAQUE,  // of a dialect that we do not know
  TYPE_INTEGER,
  TYPE_INDEX,
  TYPE_FLOAT,
  TYPE_TENSOR,
  TYPE_MEMREF,
  TYPE_VECTOR,
  TYPE_FUNCTION,
  TYPE_DIALECT, // described by a record
} TypeKind;

// A size, stride or offset that only the running program knows: `?`.
#define DYNAMIC INT64_MIN

typedef struct Type Type;
typedef struct Reader Reader;

typedef struct {
  const Type *const *items;
  size_t count;
} Types;

#define TYPES(...) \
  ((Types){(const Type *[]){__VA_ARGS__}, sizeof((const Type *[]){__VA_ARGS__}) / sizeof(void *)})

// The record of a dialect's type. Its parameters are whichever fields of a Type its hooks use.
struct TypeInfo {
  const char *name; // with the `!`
  const char *summary;
  const char *old_names; // for `read` to tell apart; separated by spaces
  // What follows the name. A type with no parameters needs neither hook.
  const Type *(*read)(Reader *reader, const TypeInfo *info, Range name);
  void (*spell)(Text *out, const Type *type);
  unsigned width;             // in bits, of the type with no parameters
  bool is_integer;            // a literal may have the type
  bool has_refinable_members; // two types of it are compatible when their members are
  const void *data;

  // Of a loaded type, whose `extra` is all that follows its name.
  const char *description, *format;
  const char *classes; // its C++ base class and interfaces, separated by spaces
  Home home;
};

struct Type {
  TypeKind kind;
  const TypeInfo *info; // of TYPE_DIALECT
  unsigned width;       // of a number
  const char *name;
  size_t name_length, depth;

  const Type *element;
  size_t rank;
  const int64_t *dims;
  bool is_unranked;
  const int64_t *strides; // NULL for the row-major layout
  int64_t offset;
  const char *layout_map; // how the strides and offset were written, if as an affine map
  const char *extra;      // an encoding, layout or memory space that is only carried along

  Types members; // of a struct, complex or tuple, or the inputs of a function
  Types results;
  bool is_variadic;
  const struct Attr *parameters; // of a loaded type: a dictionary of its types and integers
};

// Dimensions by value, for computing with them.
typedef struct {
  size_t rank;
  int64_t dims[LIMIT_RANK];
} Shape;

#define SHAPE(...) ((Shape){sizeof((int64_t[]){__VA_ARGS__}) / sizeof(int64_t), {__VA_ARGS__}})

// Where a memref's elements lie, counted in elements.
typedef struct {
  int64_t offset, strides[LIMIT_RANK];
} Layout;

// The unique type equal to a description, which is copied. Numbers and opaque types give a name.
const Type *type_get(Context *context, Type description);

const Type *type_unknown(Context *context);
const Type *type_opaque(Context *context, Str spelling);
const Type *type_integer(Context *context, unsigned width);
const Type *type_index(Context *context);
const Type *type_float(Context *context, unsigned width);
// A dialect's type with no parameters.
const Type *type_plain(Context *context, const TypeInfo *info);
const Type *type_shaped(Context *context, TypeKind kind, Shape shape, const Type *element);
const Type *type_unranked(Context *context, TypeKind kind, const Type *element);
const Type *type_strided(Context *context, Shape shape, const Type *element, const Layout *layout);
const Type *type_function(Context *context, Types inputs, Types results);
const Type *type_struct(Context *context, const TypeInfo *info, Types members);
// One such as `vector<[4]xf32>`, which is known only by its text.
bool type_is_scalable_vector(const Type *self);
// The same shape of another element; for a scalar, that element.
const Type *type_with_element(Context *context, const Type *self, const Type *element);

Shape type_shape(const Type *self);
Layout type_layout(const Type *self);
bool type_is_shaped(const Type *self);
bool type_is_static(const Type *self);
bool type_is_number(const Type *self);
// A shaped type's element, or a scalar itself.
const Type *type_scalar(const Type *self);
// The dialect that a type belongs to; empty for a builtin one.
Str type_dialect(const Type *self);
// The distance in memory from one value of the type to the next, for a number or a vector. For a
// static tensor or memref, that of all its elements.
int64_t type_byte_size(const Type *self);
int64_t type_element_count(const Type *self);
// Whether it is past the limit on the elements of what is compiled.
bool type_is_too_large(const Type *self);
// Whether one value could have both types: they differ only in what is not known.
bool type_is_compatible(const Type *a, const Type *b);

bool shape_equal(Shape a, Shape b);
// Saturates at INT64_MAX.
int64_t shape_element_count(Shape self);
// Toy's spelling: `<2, 3>`.
void shape_print(Text *out, Shape self);

static inline bool may_equal(int64_t a, int64_t b) {
  return a == b || a == DYNAMIC || b == DYNAMIC;
}

// Arithmetic in which DYNAMIC, and overflow, give DYNAMIC.
int64_t dynamic_add(int64_t a, int64_t b);
int64_t dynamic_multiply(int64_t a, int64_t b);

bool types_equal(Types a, Types b);
void types_print(Text *out, Types types);
// A function's results: in parentheses unless there is exactly one.
void types_print_results(Text *out, Types types);
