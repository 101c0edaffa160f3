// Symbols, functions and the modules that hold them.
#pragma once

#include "ir/op.h"

// IR that owns its operations. Attributes may be borrowed from the document that it came from.
typedef struct {
  Context *context;
  Arena arena;
  Op *root;

  struct Listener *listener; // of every builder that is made for it
} Module;

void module_delete(Module *self);

// The attribute of a module op that holds the text of its file's `{-# ... #-}` sections.
#define MODULE_RESOURCES "opaque.resources"

// Empty for an op that defines no symbol.
Str symbol_name(const Op *op);
// The name of the symbol that the op's record says it refers to; empty for none.
Str symbol_referenced(const Op *op);
bool symbol_is_private(const Op *op);
void symbol_set_private(Builder *builder, Op *op, bool is_private);

// The symbols of one module, by name.
typedef struct {
  Op *module;
  Map ops;
  size_t next_suffix;
} SymbolTable;

SymbolTable symbol_table_new(Op *module);
void symbol_table_free(SymbolTable *self);
Op *symbol_table_find(const SymbolTable *self, Str name);
// NULL for an op that is no call, or that calls what we do not know as a function.
Op *symbol_table_callee(const SymbolTable *self, const Op *call);
// Names the op `wanted`, or that with a suffix if it is taken, and enters it.
void symbol_table_add(SymbolTable *self, Builder *builder, Op *op, const char *wanted);

typedef struct {
  Op *op;
  const char *wanted;
} Renaming;

// The same for ops that are in the table already. References follow, in one walk of the module.
void symbol_table_rename_all(SymbolTable *self, Builder *builder, const Renaming *renamings,
                             size_t count);
void symbol_table_rename(SymbolTable *self, Builder *builder, Op *op, const char *wanted);
// Erases private functions that nothing reachable mentions.
void symbol_table_erase_unused(SymbolTable *self, Builder *builder);
// Whether any attribute of the op has the name in it, in a form that we know or not.
bool symbol_is_mentioned_by(const Op *op, Str name);

const Type *function_type(const Op *function);
// Makes the type say what the entry block takes, and these results.
void function_set_results(Builder *builder, Op *function, Types results);
// Gives each argument and result inside a dense `id`, and returns how many there are.
size_t function_number_values(Op *function);
