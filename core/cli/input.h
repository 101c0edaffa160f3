// A file that toyc reads, and the reports on it.
#pragma once

#include "cli/options.h"
#include "driver/unit.h"
#include "tablegen/library.h"

typedef struct {
  const char *name; // as messages call it
  Library *library;
  Unit *unit;
  Range range;          // that messages are wanted for
  int64_t microseconds; // that reading and analysing it took
} Input;

// `-` is standard input. False, after a message, if it cannot be read.
bool input_open(Input *self, const Options *options, const char *path);
// The two halves of that. Reading stops just past the limit; analysing fails if --part names none.
bool input_read(const Options *options, const char *path, size_t limit, Text *out);
bool input_analyse(Input *self, const Options *options, const char *name, Str text);
const char *input_name(const Options *options, const char *path);
void input_close(Input *self);
// To standard error, all of them.
void report_diagnostics(const char *path, const Source *source, const Diagnostics *diagnostics);
// To standard error: the warnings, and the errors up to a phase, but not their echoes.
void input_report(const Input *self, const Diagnostics *diagnostics, Phase last_phase);
