// The stages that toyc gave with a file's latest list of them, so that stepping starts nothing.
// A zeroed one is empty.
#pragma once

#include "support/text.h"

typedef struct {
  uint64_t key; // of all that they depend on
  Text lines;   // of JSON, one for each of the first stages
} Listing;

// Takes all but the last line from the output of `toyc --explore=all`, which leaves the list.
void listing_take(Listing *self, uint64_t key, Text *output);
// Empty unless it has that stage for this key.
Str listing_stage(const Listing *self, uint64_t key, int64_t index);
