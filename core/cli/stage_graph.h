// --explore=STAGE -emit=dot. A stage's graph is drawn from its text, so any provider's has one.
#pragma once

#include "cli/json.h"
#include "cli/options.h"
#include "driver/stage.h"

// `dot`, `isCut`, and `nodes` in the form of origins. NULL after a message.
cJSON *describe_graph(const Options *options, const Stage *stage, Str previous);
