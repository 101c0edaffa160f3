// Where the programs that a file names are sought: the folders of `toy.json`, the build folders
// beside and above the file, PATH, and LLVM's folder.
#pragma once

#include "support/text.h"

// NULL if there is no such program. A name with a slash is not sought.
const char *tool_find(Arena *arena, const char *name, const char *beside);
// On PATH or in LLVM's folder, where no workspace can have put it.
const char *tool_find_installed(Arena *arena, const char *name);
const char *tool_find_in_llvm(Arena *arena, const char *name);
// The paths of the programs that are named like an mlir-opt, the first of each name.
Words tool_list(Arena *arena, const char *beside);
