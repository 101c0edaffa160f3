// Finds where MLIR's top-level items start, from the pieces of its structure.
#pragma once

#include "front/language.h"
#include "front/mlir/structure.h"

ItemExtent mlir_split(Structure *structure, size_t start, bool is_in_module);
// Whether an edit of an item's text surely leaves all items as they are. `body` is a pair of braces
// in it. The structure loses its text.
bool mlir_keeps_bounds(Structure *structure, Str text, Range body, Range replaced, Str replacement);
// `#name = loc(`
bool starts_location_alias(Str text);
