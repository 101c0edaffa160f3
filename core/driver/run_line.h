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

// Of what follows `RUN:`. `path` is what `%s` stands for.
RunLine run_line_of_text(Arena *arena, Str text, const char *path);

typedef Vec(Words) CommandLines;

// The start of a line's pipe, as far as it names one program.
typedef struct {
  Range range; // of its first line; empty if the file has no such line
  const char *refusal;
  const char *program;
  bool is_toyc;
  CommandLines commands; // without the program
} RunTool;

// Counts the lines of a file from 1, and a continued line once.
RunTool run_line_tool(Arena *arena, Str text, size_t number, const char *path);
