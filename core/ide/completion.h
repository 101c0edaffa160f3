// What the completion of the two languages shares.
#pragma once

#include "ide/place.h"

typedef struct {
  const Unit *unit;
  Arena *arena;
  const Item *item; // NULL in an empty document
  Str before;       // all text up to the word that is being typed
  Str typed;        // that word, up to the cursor
  Map offered;
  Completions result;
} Completer;

// Whether the name matches what is typed, is new, and there is room for it.
bool completer_wants(Completer *self, Str label);
// The result can be filled in until the next one is added.
Completion *completer_add(Completer *self, CompletionKind kind, Str label);

void complete_toy(Completer *self);
void complete_mlir(Completer *self);
// Parts of that.
void complete_ops(Completer *self, bool has_result);
void complete_loaded_types(Completer *self);
void complete_loaded_attrs(Completer *self);
void complete_keywords(Completer *self);
