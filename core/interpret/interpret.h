// Runs a module of the llvm dialect with no LLVM, and checks all that it does with memory.
#pragma once

#include "ir/exchange.h"
#include "ir/symbol.h"
#include "support/diagnostic.h"

// Calls `main`. `library`, which may be NULL, defines functions that the module only declares.
// So may `exchange`. False if the program fails, or ends with a status other than 0.
bool interpret(const Module *module, const Module *library, Exchange *exchange,
               Diagnostics *diagnostics);
