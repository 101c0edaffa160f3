// Tells the user that work is under way, with a way to cancel it.
#pragma once

#include "request.h"

// Uses the request's token, or with `may_create` one of our own. NULL if nothing is reported.
Json *progress_begin(Request *request, bool may_create, const char *title, const char *message);
// Takes the token, which may be NULL.
void progress_end(Server *server, Json *token);
