// --verify-diagnostics: comments such as `expected-error @+1 {{text}}`, as mlir-opt reads them.
#pragma once

#include "driver/unit.h"

// Compares the unit's diagnostics, and those in the list, with the comments. Replaces the list by
// an error for each difference, and returns whether there is none. A note need not be expected.
bool expectations_verify(const Unit *unit, Diagnostics *diagnostics);
