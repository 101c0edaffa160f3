#pragma once

#include "driver/unit.h"

// The C declarations of a file's exported functions. Returns how many there are.
size_t header_print(Text *out, const Unit *unit);
