// Explains the syntax errors of a Toy item, and mends its text so that the rest can be parsed.
//
// tree-sitter decides whether an item is correct, but says only where it is not. For a rejected
// item this walks the tokens to say what was expected, once per statement.
#pragma once

#include "front/toy/syntax.h"

typedef struct {
  Text text;    // correct Toy, in which broken statements are blank; empty if nothing can be parsed
  size_t shift; // of its offsets against the item's
  Vec(ToyNode) broken; // in order
} Repair;

// Reports to the syntax's diagnostics, and sets its name and ranges. The caller frees the result.
Repair toy_repair(ToySyntax *syntax, Str text, ItemKind kind, bool is_too_deep);
void repair_free(Repair *self);
