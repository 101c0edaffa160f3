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

typedef Vec(Consent *) ConsentList;

typedef struct {
  Arena arena;
  ConsentList list;
} Consents;

// What is to be started, and why.
typedef struct {
  Words commands;
  const char *purpose; // completes "Let Toy start ... to"
  uint64_t occasion;
} ConsentWish;

// For what only a click can ask for.
#define ANY_OCCASION 0

void consents_free(Consents *self);
// Asks, in one question, for those that have not been given and are not being asked for. After a
// refusal it asks again only on an `occasion` like the last, such as the same text: typing must not
// bring the question back. The list lives in the arena.
ConsentList consents_seek(Consents *self, Outbox *outbox, Arena *arena, ConsentWish wish);
// For a program that the user has named.
void consents_give(Consents *self, const char *command);
bool consents_are_given(const Consents *self, const char *command);
// Takes note of a response, if it is to one of the questions.
void consents_receive(Consents *self, int64_t id, const Json *result);
