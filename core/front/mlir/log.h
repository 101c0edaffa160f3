// Saved output of `--mlir-print-ir-after-all`, in which a comment stands before each dump.
#pragma once

#include "front/document.h"

// Whether the items between two splits have dumps that define the same name. They are then no
// single program, and each dump is a section of its own.
bool log_repeats_names(const Document *document, Item *const *items, size_t count);
