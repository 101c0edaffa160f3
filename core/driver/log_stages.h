// The stages in what `--mlir-print-ir-after-all` and its kin have written.
#pragma once

#include "driver/stage.h"

bool log_has_dumps(Str text);
// A line's origin is that line of the log.
void log_provide_stages(Str text, StageSink *sink);
// For the folder of `--mlir-print-ir-tree-dir`. Returns why it cannot be read, or NULL.
const char *log_folder_provide_stages(Arena *arena, const char *path, StageSink *sink);
