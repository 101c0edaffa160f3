#pragma once

#include "passes/pass.h"

// Gives each op of a user's toy, tiny or hello our record of its name, if it meets that too.
void adopt_namesakes(Module *module);
