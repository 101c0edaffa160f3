// FileCheck's directives in comments, and their `[[VARIABLES]]`.
#pragma once

#include "ide/ide.h"

// Each of these finds nothing unless the offset is on a variable.
References check_lines_references(const Unit *unit, Arena *arena, size_t offset);
// Its range is empty then.
Rename check_lines_rename(const Unit *unit, Arena *arena, size_t offset, const char *name);

Highlights check_lines_highlights(const Unit *unit, Arena *arena);
// Warns of variables that nothing defines, and of misspelt directives, which FileCheck passes over.
void check_lines_warn(const Unit *unit, Diagnostics *out);
