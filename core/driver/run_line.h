// The `RUN:` lines of a lit test. They are only read: no shell ever sees one.
#pragma once

#include "support/text.h"

typedef Vec(const char *) Words;

typedef struct {
  Words words;              // the program, without a `not` before it, and its arguments
  Str unknown_substitution; // the first, such as `%shlibext`; it stays in its word as written
} RunCommand;

typedef struct {
  Vec(RunCommand) commands; // joined by pipes; at least one unless it is refused
  const char *refusal;      // why it cannot be used, or NULL
} RunLine;

// Counts from 1, and a continued line once. `path` is what `%s` stands for.
RunLine run_line_read(Arena *arena, Str text, size_t number, const char *path);
