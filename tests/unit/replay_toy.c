// replay_toy FILE...: the checks of the fuzz target, on samples and on what it has found before.
#include "../fuzz/toy.c" // NOLINT(bugprone-suspicious-include)

#include "replay.h"
