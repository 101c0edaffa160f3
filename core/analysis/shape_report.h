// Turns the errors inside instances into the document's diagnostics.
#pragma once

#include "analysis/shapes.h"

void shapes_report(Shapes *shapes, Diagnostics *diagnostics);
