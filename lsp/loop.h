// The only place that waits: for the client, for children, for signals and for deadlines.
#pragma once

#include "server.h"

// Serves on standard input and output until the client is done or gone. Then it deletes the server,
// and ends the process.
_Noreturn void loop_run(Server *server);
