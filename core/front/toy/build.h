// From the syntax of a Toy item to its IR and source index.
#pragma once

#include "front/toy/syntax.h"

// What the front end knows of a value: a tensor, or a struct whose fields have names.
typedef struct {
  const Type *type;        // NULL for no value
  const char *struct_name; // NULL for a tensor, and for a struct literal that was given no name
} ToyType;

typedef struct {
  const char *name;
  ToyType type;
} ToyMember;

// What other items need of a function or struct.
typedef struct ToySignature {
  Vec(ToyMember) members;    // parameters or fields
  const ToyMember **by_name; // of a struct: its fields, sorted
  ToyType result;            // of a struct: the struct itself
  // Of a function: a bit for each parameter that reaches its result through a `repeat`. Those past
  // the last bit share it.
  uint64_t repeated;
  uint64_t hash;
  Vec(const Mention *) unresolved; // the functions and structs that it names, and nobody defines
} ToySignature;

// The language's own, and one for each op of the user's that takes tensors and gives one.
ToyBuiltins toy_list_builtins(Context *context);
// The built-in that a call of this name means in the document, or NULL.
const ToyBuiltin *toy_find_builtin(const Document *document, Str name);

// The items that these name must have been built, unless they are part of a cycle.
void toy_build_function(Document *document, Item *item, Builder builder);
void toy_build_struct(Document *document, Item *item, Builder builder);
// NULL if the struct has no such field.
const ToyMember *toy_find_field(const ToySignature *signature, const char *name);
// The type that a parameter, field or declaration asks for; unknown after an error.
ToyType toy_binding_type(Document *document, Item *item, const ToyNode *node);
// Adds a mention of a function or struct, and returns its item if it exists.
const Item *toy_mention_item(Document *document, Item *item, MentionKind kind, Range range);
