// A private folder for texts that an editor can only be shown as files. It is made on first use.
#pragma once

#include "support/text.h"

typedef struct {
  Text folder;
  bool is_made;
} Scratch;

// Returns the file's path; on failure NULL, with the cause in errno.
const char *scratch_write(Scratch *self, Arena *arena, const char *name, Str text);
void scratch_remove(Scratch *self);
