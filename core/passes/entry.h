// What the passes that make a module's entry points share.
#pragma once

#include "ir/builder.h"

// The function with a body that has this name, or NULL.
Op *module_entry(const Module *module, const char *name);
bool module_has_public_function(const Module *module);
// Whether `toy-export` gives it a twin for C to call.
bool function_is_exportable(const Op *op);

// Calls a function of the toy, func or llvm dialect with that dialect's own op.
Op *build_call_of_kind(Builder *builder, const Op *callee, Values arguments);
