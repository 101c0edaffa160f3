// The printer's names for the values and blocks of one function or module.
#pragma once

#include "ir/op.h"

typedef struct NameScope {
  const struct NameScope *outer;
  Arena arena;
  Map names; // by value or block
  Map taken;
  size_t next_number, next_argument, next_suffix;
} NameScope;

// Names all inside the op, but for what is inside nested functions and modules.
void name_scope_init(NameScope *self, const Op *op, const NameScope *outer);
void name_scope_free(NameScope *self);
const char *name_scope_find(const NameScope *self, const void *value_or_block);
