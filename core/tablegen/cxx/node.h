// For the files of this folder: the tree of an expression, and the functions that it can call.
#pragma once

#include "tablegen/cxx/cxx.h"

#define UNKNOWN ((CxxValue){.kind = CXX_UNKNOWN})

typedef enum {
  CXX_NODE_CONSTANT, // which may be unknown
  CXX_NODE_NAME,
  CXX_NODE_ALL,
  CXX_NODE_ANY,
  CXX_NODE_CHOICE,
  CXX_NODE_LIST,
  CXX_NODE_LAMBDA, // `text` is its parameter
  CXX_NODE_APPLY,  // a lambda, to one argument
  CXX_NODE_CALL,   // a function, method or operator; a method's object is its first argument
} CxxNodeKind;

typedef struct {
  const CxxScope *scope;
  const CxxNode *node;
  const CxxValue *arguments;
  size_t count;
} CxxCall;

// It is not called with an unknown argument, or with fewer than it needs.
typedef struct {
  const char *names; // separated by spaces
  size_t least_arguments;
  CxxValue (*call)(const CxxCall *call);
} CxxFunction;

// What `isa` asks for.
typedef struct {
  bool is_builtin;
  const char *float_name; // of the one type that has it
  const CxxClass *own;
  const char *name; // without namespaces
} CxxClassName;

struct CxxNode {
  CxxNodeKind kind;
  bool is_understood;
  const char *text; // the name of a variable or function, or an operator
  CxxValue constant;
  const CxxFunction *function;
  Vec(CxxClassName) classes; // its template arguments
  Vec(const CxxNode *) children;
};

typedef struct CxxLocal {
  const struct CxxLocal *outer;
  const char *name;
  CxxValue value;
} CxxLocal;

// Each list ends with NULL names.
extern const CxxFunction CXX_OPERATORS[], CXX_QUERIES[], CXX_BUILDERS[];

// For any other name that starts with `get`: it may be that of a loaded type's parameter.
extern const CxxFunction CXX_PARAMETER_GETTER;

CxxClassName cxx_class_name(Arena *arena, CxxClasses classes, Str name);
Verdict cxx_is_a(CxxValue value, const CxxClassName *class);
// Unknown unless the call is to the getter of a parameter that is a type or a number.
CxxValue cxx_get_parameter(const CxxCall *call);
// An integer's own bits, without those that extend its sign.
uint64_t cxx_unsigned(CxxValue integer);
// An array or dictionary as a list; anything else as it is.
CxxValue cxx_as_list(Arena *arena, CxxValue value);

static inline CxxValue cxx_from_verdict(Verdict verdict) {
  return verdict == VERDICT_UNKNOWN ? UNKNOWN : cxx_integer(verdict == VERDICT_YES);
}

static inline bool cxx_call_is(const CxxCall *call, const char *names) {
  return str_is_one_of(str_from(call->node->text), names);
}
