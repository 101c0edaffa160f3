// Moves ops into a function of their own.
#pragma once

#include "ir/equivalence.h"
#include "ir/rewriter.h"
#include "passes/buffers/aliasing.h"

typedef struct {
  Op *first, *last;   // neighbours in one block
  Values results;     // all that other ops use of theirs; the caller replaces those uses
  Values leading;     // the function's first parameters, whether or not they are used
  bool passes_floats; // constants too, so that ops which differ only in them can share a function
  bool marks_noalias; // only if no buffer is a result: later answers on aliasing would be wrong
} Outlining;

// It must stay where it is until it is freed.
typedef struct {
  Module *module;
  SymbolTable symbols;
  Aliasing aliasing;
  OpSet functions;
} Outliner;

void outliner_init(Outliner *self, Module *module);
void outliner_free(Outliner *self);
// The function is private, and yet to be named. `arguments` gets what to call it with.
Op *outliner_move(Outliner *outliner, Outlining what, ValueList *arguments);
// Names the function, unless an equal one was made before: then it returns that one.
Op *outliner_share(Outliner *self, Op *function, const char *name);
