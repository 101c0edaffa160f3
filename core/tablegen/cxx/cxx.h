// The C++ expressions of TableGen files: predicates, and the calls that build types and attributes.
// We know MLIR's usual classes and methods. Whatever depends on anything else is unknown.
#pragma once

#include "ir/op.h"

typedef struct CxxNode CxxNode;

typedef enum {
  CXX_UNKNOWN,
  CXX_NULL,
  CXX_INTEGER, // or a truth value
  CXX_REAL,
  CXX_STRING,
  CXX_TYPE,
  CXX_ATTR,
  CXX_VALUE,
  CXX_OP,
  CXX_LIST,
  CXX_LAMBDA,
  CXX_CONTEXT, // a context or builder, which no function here needs as an argument
} CxxKind;

typedef struct CxxValue {
  CxxKind kind;
  unsigned width; // of a number that is an APInt or APFloat; else 0
  union {
    int64_t integer;
    double real;
    Str string;
    const Type *type;
    const Attr *attr;
    const Value *value;
    const Op *op;
    struct {
      const struct CxxValue *items;
      size_t count;
    } list;
    const CxxNode *lambda;
  };
} CxxValue;

// A C++ class that a dialect defines.
typedef struct {
  const char *cpp_name, *dialect;
  const char
      *name;    // of its type or attribute, with the sigil; NULL if only C++ knows which have it
  bool is_base; // each TypeDef says whether it derives from it
} CxxClass;

typedef Vec(CxxClass) CxxClasses;

// NULL unless exactly one has this name, which may lack namespaces.
const CxxClass *cxx_class_find(CxxClasses classes, Str name);

Str cxx_without_namespaces(Str name);

// `getStaticSizes` is that of `static_sizes`, and of `staticSizes`.
bool cxx_is_getter(Str name, const char *field);

// Never fails: what it cannot read is unknown. It copies what it needs.
const CxxNode *cxx_parse(Arena *arena, Str text, CxxClasses classes);
// Whether it has no part that is always unknown.
bool cxx_is_understood(const CxxNode *self);

typedef struct CxxScope {
  Context *context; // NULL where no type may be made
  Arena *arena;
  CxxValue self;
  // For `$name`, and for a getter such as `getName`. May be NULL.
  CxxValue (*find)(const struct CxxScope *scope, Str name);
  const void *data;
  const struct CxxLocal *locals;
} CxxScope;

CxxValue cxx_evaluate(const CxxNode *self, const CxxScope *scope);

typedef enum { VERDICT_NO, VERDICT_YES, VERDICT_UNKNOWN } Verdict;

Verdict cxx_verdict(CxxValue value);
// Of a predicate on `$_self` alone.
Verdict cxx_holds(const CxxNode *predicate, CxxValue self);

static inline CxxValue cxx_integer(int64_t integer) {
  return (CxxValue){CXX_INTEGER, .integer = integer};
}

static inline CxxValue cxx_type(const Type *type) {
  return (CxxValue){type && type->kind != TYPE_UNKNOWN ? CXX_TYPE : CXX_UNKNOWN, .type = type};
}

static inline CxxValue cxx_attr(const Attr *attr) {
  return (CxxValue){attr ? CXX_ATTR : CXX_NULL, .attr = attr};
}

// The caller fills the items.
CxxValue cxx_list(Arena *arena, size_t count, CxxValue **items);
