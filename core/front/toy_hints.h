// Advice for syntax errors that come from the habits of other languages.
#pragma once

#include "front/toy_tokens.h"

// What to add to "expected ..., found ...": empty, or a clause that starts with "; ". `found` lies
// in a list of tokens, and `statement` is the first of its statement, or NULL outside one.
const char *toy_hint(Str text, const ToyToken *statement, const ToyToken *found);
