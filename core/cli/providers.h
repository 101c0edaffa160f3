// Where the stages of a command line come from: our passes, another program's, or a log.
#pragma once

#include "cli/options.h"
#include "driver/stage.h"

// False, after a message, if there are none. A stage that fails is still given to the sink.
bool provide_stages(const Options *options, StageSink *sink);
// The text after all passes. False after a message.
bool provide_last_stage(const Options *options, Text *out);
// The `need` of a sink that wants the text of each stage in MLIR, and not of LLVM's two.
StageNeed need_mlir_text(const StageSink *sink, const char *name);
