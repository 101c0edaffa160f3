// The state of building one Toy function: function.c has its statements, expression.c its
// expressions, builtins.c the built-in functions, and applied.c those that take a function.
#pragma once

#include "front/toy/build.h"

// What an expression gave. Broken code gives a value of unknown type, which causes no more errors.
typedef struct {
  Value *value; // NULL for a call that returns nothing
  const char *struct_name;
  const ToyNode *node;
  bool stretches; // it is a `broadcast`, which is yet to learn the other operand
} ToyValue;

typedef struct {
  Document *document;
  Item *item;
  Str text;
  Builder builder;
  Map variables;          // to their definitions
  Map unknown_names;      // each is reported once
  bool may_lack_names;    // a syntax error may have hidden a declaration
  bool may_repeat;        // it has a `repeat`, or calls a function that has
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

static inline bool toy_is_poison(ToyValue operand) {
  return operand.value && operand.value->type->kind == TYPE_UNKNOWN;
}

static inline ToyValue *toy_children(ToyScope *self, const ToyNode *node) {
  return self->operands.items + self->operands.count - node->child_count;
}

// An op on tensors. It is built even of poison, which the shape analysis then passes along.
ToyValue toy_build_on_tensors(ToyScope *self, const ToyValue *given, size_t count,
                              const OpInfo *info, const char *role);
// The function that a name means, with a mention of it. NULL, too, unless it takes `count`
// arguments; then the error is at the node.
const Item *toy_find_callee(ToyScope *self, const ToyNode *node, Range name, size_t count);
// Right after toy_find_callee.
ToyValue toy_build_call(ToyScope *self, const Item *callee, const ToyValue *given, size_t count);
bool toy_check_argument_count(ToyScope *self, const ToyNode *node, size_t least, size_t most);
// Takes a whole number that is written out, and leaves no op for it. False after an error.
bool toy_take_integer(ToyScope *self, ToyValue operand, const char *role, int64_t *number);

ToyValue toy_build_builtin_call(ToyScope *self, const ToyNode *node, const ToyBuiltin *builtin);
ToyValue toy_build_grad(ToyScope *self, const ToyNode *node);
ToyValue toy_build_repeat(ToyScope *self, const ToyNode *node);
// For the function's signature.
uint64_t toy_repeated_parameters(const ToyScope *self, const Op *function);
