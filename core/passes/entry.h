// What the passes that make a module's entry points share.
#pragma once

#include "ir/builder.h"

// Calls a function of the toy, func or llvm dialect with that dialect's own op.
Op *build_call_of_kind(Builder *builder, const Op *callee, Values arguments);
// Adds the value, or each tensor inside it if it is a struct.
void flatten_struct(Builder *builder, Value *value, ValueList *leaves);
