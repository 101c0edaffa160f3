// The names that the chosen ops of a region share with the others.
#pragma once

#include "front/mlir/selection.h"

typedef struct {
  Reader *reader;
  Selection *selection;
  const Mentions *all; // of the item, with those of the chosen ops as they were
  Range scope;         // the text in which one name can mean the same
  Arena arena;
  Map names;
  uint64_t sieve[4]; // rules out most other names at little cost
  bool has_open_name;
  // Among the other ops:
  Mentions visible; // the definitions that the chosen ones can see, or could if they came later
  Mentions inner;   // those in their regions
  Mentions users;   // the uses of what the chosen ones defined
  size_t imported;
} SharedNames;

// Looks for the names of the tokens.
void shared_names_find(SharedNames *self, const Tokens *tokens);
// Tells the reader of the definitions up to an offset.
void shared_names_import(SharedNames *self, size_t end);
// After the reading. Where a name may no longer mean to other ops what it did, chooses those too.
void shared_names_compare(SharedNames *self);
// If none was chosen, lets the others use the new definitions.
void shared_names_reconnect(SharedNames *self);
void shared_names_free(SharedNames *self);
