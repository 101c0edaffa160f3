// Turns the errors inside instances into the document's diagnostics.
#pragma once

#include "analysis/shapes.h"

// Brings each function's `for_all_sizes` up to date.
void shapes_check_all_sizes(Shapes *shapes);
void shapes_report(Shapes *shapes, Diagnostics *diagnostics);
