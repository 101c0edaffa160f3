#pragma once

#include "support/arena.h"

// The compiler beside this program, which is of the same version, or else the one on PATH.
// NULL if there is none.
const char *find_toyc(Arena *arena);
