// Finds where MLIR's top-level items start, from the pieces of its structure.
#pragma once

#include "front/language.h"
#include "front/mlir/structure.h"

ItemExtent mlir_split(Structure *structure, size_t start, bool is_in_module);
