// Turns what MLIR prints with `--mlir-print-debuginfo` into what it prints without, and origins.
// It goes by tokens alone, so it needs to know no dialect.
#pragma once

#include "ir/text/printer.h"

typedef struct {
  Text text;
  Origins origins; // in the order of the lines
  size_t operations;
} LocatedText;

// `source` is what was given to the tool as its standard input.
LocatedText located_text_new(Str printed, const Source *source);
void located_text_free(LocatedText *self);
