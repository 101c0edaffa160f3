// The state of building one Toy function: toy_function.c has its statements, toy_expression.c the
// rest.
#pragma once

#include "front/toy/build.h"

// What an expression gave. Broken code gives a value of unknown type, which causes no more errors.
typedef struct {
  Value *value; // NULL for a call that returns nothing
  const char *struct_name;
  const ToyNode *node;
} ToyValue;

typedef struct {
  Document *document;
  Item *item;
  Str text;
  Builder builder;
  Map variables;          // to their definitions
  Map unknown_names;      // each is reported once
  bool may_lack_names;    // a syntax error may have hidden a declaration
  Vec(ToyValue) operands; // of the nodes that are yet to be used
} ToyScope;

// Takes the node's children from the operands, and adds its own value.
void toy_build_expression(ToyScope *self, const ToyNode *node);
ToyValue toy_poison(ToyScope *self);
// Makes sure that the operand is a value, and of the kind of a type (any for NULL); else reports,
// and gives poison. `role` starts the message: "the argument of 'print'".
ToyValue toy_require(ToyScope *self, ToyValue operand, const ToyType *wanted, const char *role);
Mention *toy_mention(ToyScope *self, MentionKind kind, Range range, Value *value);
void toy_use_variable(ToyScope *self, Mention *definition, Range range);
