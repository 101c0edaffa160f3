// A rewrite rule of TableGen (DRR), as a tree.
#pragma once

#include "tablegen/loader.h"

typedef enum {
  TERM_OP,
  TERM_LEAF,     // a name, a constraint or a constant
  TERM_EITHER,   // two operands, in either order
  TERM_VARIADIC, // the operands of a run, one by one
  TERM_TYPES,    // `returnType`
} TermKind;

typedef struct Term Term;
typedef Vec(Term) Terms;

struct Term {
  TermKind kind;
  const char *name; // that it binds or uses; NULL for none
  const LoadedOp *op;
  Terms arguments;
  const Term *result_types;
  const CxxNode *code; // a predicate, or C++ that gives a type
  const Form *form;    // that an attribute must have
  const Constant *constant;
};

// One of the further constraints, on the names that follow it.
typedef struct {
  const CxxNode *predicate;
  bool is_on_types;
  Words names;
  const char *summary;
} Guard;

typedef struct {
  RankedRule ranked;
  Term source;
  Vec(Guard) guards;
  Terms results;
} DeclaredRule;

// The `rewrite` hook of such a rule.
bool declared_rule_apply(Builder *builder, Op *op);
