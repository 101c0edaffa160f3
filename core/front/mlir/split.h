// Finds where MLIR's top-level items start, without parsing them.
#pragma once

#include "front/language.h"

ItemExtent mlir_split(Str text, size_t start, bool is_in_module);
// The end of the string or comment that starts at the offset; else the offset after it.
size_t mlir_skip_lexeme(Str text, size_t at);
