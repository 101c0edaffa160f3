// Moves ops into a function of their own.
#pragma once

#include "ir/builder.h"
#include "passes/aliasing.h"

typedef struct {
  Op *first, *last;   // neighbours in one block
  Values results;     // all that other ops use of theirs; the caller replaces those uses
  Values leading;     // the function's first parameters, whether or not they are used
  bool passes_floats; // constants too, so that ops which differ only in them can share a function
} Outlining;

// The function is private, stands where the builder is, and is yet to be named. `arguments` gets
// what to call it with.
Op *outline(Builder builder, Aliasing *aliasing, Outlining what, ValueList *arguments);
