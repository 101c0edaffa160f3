// The reader's names for values and blocks. Either may be used before it is defined.
#pragma once

#include "ir/text/reader.h"

typedef struct Binding Binding;

// The regions of such an op see no name from outside.
#define ISOLATING_TRAITS (OP_FUNCTION | OP_MODULE)

// The names of one region.
typedef struct ValueScope {
  struct ValueScope *outer;
  struct ValueScope *root; // the function's outermost scope, which holds `values` and `early`
  Range text;              // from its op's name; while its end is 0, to wherever reading ends
  Arena arena;
  Map values, blocks;
  Vec(Binding *) defined, early, labels;
} ValueScope;

void value_scope_enter(Reader *reader, ValueScope *scope, size_t start, bool is_isolated);
// Reports what was used and never defined.
void value_scope_leave(Reader *reader);

// Defines `%name`, or `%name#0` and on for several values.
void value_scope_define(Reader *reader, Range range, Value *values, size_t count);
// Defines nothing, but keeps uses of the name from being reported.
void value_scope_excuse(Reader *reader, Range name);
bool value_scope_knows(const Reader *reader, Range name);
Value *value_scope_use(Reader *reader, Range name);
// For an operand whose type has not been known so far.
void value_scope_give_type(Reader *reader, Operand operand, const Type *type);
// Forgets the uses of a name from this one on, for an op that is about to be read again.
void value_scope_take_back(Reader *reader, Range name);
// For an op whose regions have been read: they must not be what defines the operand.
void value_scope_check_operand(Reader *reader, Operand operand);
// Of several uses of one value with a wrong type, only the first is reported.
void value_scope_report_type(Reader *reader, Range name, const Type *used, const Type *type);

Block *value_scope_label(Reader *reader, Range range, bool defines);

// For reading a part of a region again. These two make a name known that is defined in the rest.
// The first refuses one that the part has met already.
bool value_scope_import(Reader *reader, Mention *definition, size_t count);
void value_scope_import_label(Reader *reader, Mention *definition, Block *block);
// What the name stands for now, or NULL.
Mention *value_scope_definition(const Reader *reader, Str name);
