#pragma once

#include "ir/symbol.h"

// The functions with a body, each after all that it calls. Those that are recursive, or that lead
// to recursion, are left out. The caller frees the list.
OpList functions_callees_first(const SymbolTable *symbols);
