// Prepares two stages for a diff. Each stage numbers its values afresh, so without this one erased
// op would change every line after it.
#pragma once

#include "ir/text/printer.h"

// MLIR as we print it.
typedef struct {
  Str text;
  Origins origins;
} StageText;

// Adds the stage's text, with its values renamed to the names that they have in the other stage.
// A value that is not there keeps its name, or becomes `%old_3` if another has taken it. Two values
// never get one name, so a poor guess makes a diff longer but never wrong. Takes linear time.
void align_names(Text *out, StageText stage, StageText other);
