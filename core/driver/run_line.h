// The `RUN:` lines of a lit test. They are only read: no shell ever sees one.
#pragma once

#include "support/text.h"

typedef struct {
  Words words;              // the program, without a `not` before it, and its arguments
  Str unknown_substitution; // the first, such as `%shlibext`; it stays in its word as written
  bool is_negated, expects_crash, joins_errors, reads_file;
} RunCommand;

typedef struct {
  Vec(RunCommand) commands; // joined by pipes; at least one unless it is refused
  const char *refusal;      // why it cannot be used, or NULL
  Range range, extent;      // of its first line, and with those that continue it
} RunLine;

typedef Vec(RunLine) RunLines;

// What the substitutions stand for.
typedef struct {
  const char *file;      // `%S` is its folder
  const char *copy;      // `%s`, if that is not the file itself
  const char *temporary; // `%t`; NULL for a name beside the file
} RunPaths;

// Of what follows `RUN:`.
RunLine run_line_of_text(Arena *arena, Str text, RunPaths paths);
// The first ones of a file. A continued line counts once.
RunLines run_lines_read(Arena *arena, Str text, RunPaths paths, size_t most);
// Counts from 1. It is refused if the file has no such line.
RunLine run_line_find(Arena *arena, Str text, RunPaths paths, size_t number);

// Why a command with an unknown substitution cannot be used.
const char *run_command_refusal(Arena *arena, const RunCommand *command);

typedef Vec(Words) CommandLines;

// The start of a line's pipe, as far as it names one program.
typedef struct {
  const char *refusal;
  const char *program;
  bool is_toyc;
  CommandLines commands; // without the program
} RunTool;

RunTool run_line_tool(Arena *arena, const RunLine *line);
