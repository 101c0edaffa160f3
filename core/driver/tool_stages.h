// The stages of another program's passes.
#pragma once

#include "driver/stage.h"
#include "driver/tool.h"

// Runs the tool once for each pass, on what the pass before has printed. The command lines are
// those of a pipe. A place in `input` is taken for the same place in `source`.
void tool_provide_stages(const Tool *tool, CommandLines lines, Str input, const Source *source,
                         StageSink *sink);
