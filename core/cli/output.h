// Where toyc's results go.
#pragma once

#include "cli/options.h"

// False, after a message, if a file that the options would write is one that they read.
bool output_is_safe(const Options *options);
// To a file, or to standard output for NULL and `-`. False after a message.
bool output_write(const char *path, Str data, bool is_executable);
