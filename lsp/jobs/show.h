// Has the editor open a file of ours, or else tells the user where it is.
#pragma once

#include "server.h"

// Returns the file's URI.
const char *show_file(Server *server, Arena *arena, const char *path);
// Takes note of a response, if it is the one about the latest file.
void show_receive(Server *server, Response response);
