// The reader's names for values and blocks. Either may be used before it is defined.
#pragma once

#include "ir/text/reader.h"

typedef struct Binding Binding;

// The names of one region.
typedef struct ValueScope {
  struct ValueScope *outer;
  struct ValueScope *root; // the function's outermost scope, which holds `values` and `early`
  Arena arena;
  Map values, blocks;
  Vec(Binding *) defined, early, labels;
} ValueScope;

void value_scope_enter(Reader *reader, ValueScope *scope, bool is_isolated);
// Reports what was used and never defined.
void value_scope_leave(Reader *reader);

// Defines `%name`, or `%name#0` and on for several values.
void value_scope_define(Reader *reader, Range range, Value *values, size_t count);
// Defines nothing, but keeps uses of the name from being reported.
void value_scope_excuse(Reader *reader, Range name);
bool value_scope_knows(const Reader *reader, Range name);
Value *value_scope_use(Reader *reader, Range name);
// Forgets the uses of a name from this one on, for an op that is about to be read again.
void value_scope_take_back(Reader *reader, Range name);
// For an op whose regions have been read: they must not be what defines the operand.
void value_scope_check_operand(Reader *reader, Operand operand);
// Of several uses of one value with a wrong type, only the first is reported.
void value_scope_report_type(Reader *reader, Range name, const Type *used, const Type *type);

Block *value_scope_label(Reader *reader, Range range, bool defines);
