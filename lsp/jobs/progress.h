// Tells the user that work is under way, with a way to cancel it.
#pragma once

#include "request.h"

typedef struct {
  Json *token; // NULL if nothing is reported
  const char *title, *message;
  int64_t creation; // the id of our request for the token, until the client has agreed to it
} Progress;

// Uses the request's token, or with `may_create` asks the client for one. Borrows the strings.
Progress progress_begin(Request *request, bool may_create, const char *title, const char *message);
// Takes note of a response, if it is the one to that question.
void progress_receive(Progress *self, Outbox *outbox, Response response);
void progress_end(Progress *self, Outbox *outbox);
