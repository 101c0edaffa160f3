// The only place that waits: for the client, for children, for signals and for deadlines.
#pragma once

#include "server.h"

// Serves on standard input and output until the client is done or gone. Returns the exit status.
int loop_run(Server *server);
