// A conversion changes a function or a loop before the calls, returns and yields that must agree
// with it. In a copy that is taken in between, casts join them, so that it is valid and can run.
#pragma once

#include "ir/symbol.h"

void module_close_seams(Module *module);
