// Paths as text. Nothing here looks at a disk.
#pragma once

#include "support/text.h"

const char *path_base_name(const char *path);
// Without a final slash, so that of `/a` is empty. That of a bare name is `.`.
Str path_folder(const char *path);
// A path that is relative to the folder of a file, without its `.` and `..`.
const char *path_beside(Arena *arena, const char *file, const char *relative);
// Whether it is the folder, or lies somewhere below it.
bool path_is_within(const char *path, Str folder);
