// The user's leave to start a program that a workspace names or supplies. It lasts for the session.
#pragma once

#include "wire/outbox.h"

typedef enum { CONSENT_ASKED, CONSENT_GIVEN, CONSENT_REFUSED } ConsentState;

typedef struct {
  const char *command; // the program's path, and any flags that make it load other code
  ConsentState state;
  int64_t question;  // the id of our request
  uint64_t occasion; // of the latest wish for it
} Consent;

typedef struct {
  Arena arena;
  Vec(Consent *) list;
} Consents;

void consents_free(Consents *self);
// Asks unless it has been given or is being asked for. After a refusal it asks again only on an
// `occasion` like the last, such as the same text: typing must not bring the question back.
const Consent *consents_seek(Consents *self, Outbox *outbox, const char *command,
                             uint64_t occasion);
// Takes note of a response, if it is to one of the questions.
void consents_receive(Consents *self, int64_t id, const Json *result);
