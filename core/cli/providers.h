// Where the stages of a command line come from: our passes, another program's, or a log.
#pragma once

#include "cli/input.h"
#include "driver/catalog.h"
#include "driver/stage.h"

// False, after a message, if there are none. A stage that fails is still given to the sink.
bool provide_stages(const Options *options, StageSink *sink);
// The text after all passes. False after a message.
bool provide_last_stage(const Options *options, Text *out);
// Adds what the options' tool says of the input. False, after a message, if it cannot be asked.
bool check_with_tool(const Options *options, const Input *input, Diagnostics *out);
// The passes in that tool's help. None after a message.
Catalog catalog_of_tool(const Options *options, Arena *arena);
// The `need` of a sink that wants the text of each stage in MLIR, and not of LLVM's two.
StageNeed need_mlir_text(const StageSink *sink, const char *name);
