// The stages of our own passes, and then of LLVM.
#pragma once

#include "cli/input.h"
#include "driver/stage.h"

void provide_own_stages(const Options *options, Input input, StageSink *sink);
