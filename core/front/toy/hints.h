// Advice for syntax errors that come from the habits of other languages.
#pragma once

#include "front/toy/tokens.h"
#include "support/diagnostic.h"

// What to add to "expected ..., found ...": empty, or a clause that starts with "; ". `found` lies
// in a list of tokens, and `statement` is the first of its statement, or NULL outside one.
const char *toy_hint(Str text, const ToyToken *statement, const ToyToken *found);
// Gives the error a fix, if such a habit has one. `first` is the item's first token.
void toy_fix_habit(Diagnostics *diagnostics, Diagnostic *error, Str text, const ToyToken *first,
                   const ToyToken *statement, const ToyToken *found);
// Whether the word starts a branch or a loop in other languages.
bool toy_is_control_word(Str word);
