// Comments such as `expected-error @+1 {{text}}`, as mlir-opt reads them.
#pragma once

#include "driver/unit.h"

typedef struct {
  Str kind, text;
  Range range; // of the comment
  size_t line; // that it is about
  bool is_pattern, is_met;
} Expectation;

typedef Vec(Expectation) Expectations;

Expectations expectations_read(const Source *source, Arena *arena);
// Whether the line holds nothing but such a comment.
bool expectations_fill_line(const Source *source, size_t line);
bool expectation_matches(const Expectation *self, const char *message);

// Compares the unit's diagnostics, and those in the list, with the comments. Replaces the list by
// an error for each difference, and returns whether there is none. A note need not be expected.
bool expectations_verify(const Unit *unit, Diagnostics *diagnostics);
