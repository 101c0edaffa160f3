// What we do not compile, MLIR's own passes can often lower to something that we do.
#pragma once

#include "ir/symbol.h"
#include "support/diagnostic.h"

// After a pass has failed: if that was over such an op or type, its error says how to lower it.
void advise_on_tool(const Module *module, Diagnostics *diagnostics);
