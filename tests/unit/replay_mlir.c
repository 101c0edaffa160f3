// replay_mlir FILE...: the checks of the fuzz target, on samples and on what it has found before.
#include "../fuzz/mlir.c" // NOLINT(bugprone-suspicious-include)

#include "replay.h"
