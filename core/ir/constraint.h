// What type an operand or result may have, as a tree of conditions.
#pragma once

#include "ir/type.h"

typedef enum {
  CONSTRAINT_ALL_OF, // with no parts, any type
  CONSTRAINT_ANY_OF,
  CONSTRAINT_ELEMENT, // a shaped type whose element meets the one part
  CONSTRAINT_KIND,
  CONSTRAINT_RECORD,
  CONSTRAINT_TEST,
} ConstraintKind;

typedef struct Constraint {
  ConstraintKind kind;
  const char *summary; // completes "must be ..."; NULL joins those of the parts
  union {
    const struct Constraint *const *parts; // ends with NULL
    TypeKind type_kind;
    const TypeInfo *record;
    bool (*test)(const Type *type, const void *data);
  };
  const void *data;
  // The type, where only one meets the constraint. A format need not show it then.
  const Type *(*build)(Context *context, const void *data);
  const char *type_name; // of the one record that meets it, whose name a format leaves out
} Constraint;

#define CONSTRAINT_PARTS(...) .parts = ((const Constraint *const[]){__VA_ARGS__, NULL})
#define ANY_OF(...) (&(const Constraint){CONSTRAINT_ANY_OF, CONSTRAINT_PARTS(__VA_ARGS__)})
#define ALL_OF(what, ...) \
  (&(const Constraint){CONSTRAINT_ALL_OF, (what), CONSTRAINT_PARTS(__VA_ARGS__)})
#define ELEMENT_IS(part) (&(const Constraint){CONSTRAINT_ELEMENT, CONSTRAINT_PARTS(part)})
// The initializer of a constraint: one of these, or a vector or tensor of one.
#define ELEMENTWISE(...)                                                                  \
  {CONSTRAINT_ANY_OF, CONSTRAINT_PARTS(__VA_ARGS__, ALL_OF("a vector or tensor of those", \
                                                           ANY_OF(&T_VECTOR, &T_TENSOR),  \
                                                           ELEMENT_IS(ANY_OF(__VA_ARGS__))))}

extern const Constraint T_ANY, T_BOOL, T_INTEGER, T_INDEX, T_FLOAT, T_TENSOR, T_MEMREF, T_VECTOR,
    T_F64_TENSOR;

// A type that is not known meets every constraint.
bool constraint_holds(const Constraint *self, const Type *type);
// "a tensor or a memref".
void constraint_describe(Text *out, const Constraint *self);
