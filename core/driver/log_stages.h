// The stages in what `--mlir-print-ir-after-all` and its kin have written.
#pragma once

#include "driver/stage.h"

bool log_has_dumps(Str text);
// For the line that heads a dump.
const char *log_stage_name(Arena *arena, Str header);
// These two return why there are none, or NULL. A line's origin is that line of the log.
const char *log_provide_stages(Arena *arena, const char *path, Str text, StageSink *sink);
// For the folder of `--mlir-print-ir-tree-dir`.
const char *log_folder_provide_stages(Arena *arena, const char *path, StageSink *sink);
