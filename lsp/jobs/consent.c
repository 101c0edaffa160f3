#include "jobs/consent.h"

#define ALLOW "Allow"

void consents_free(Consents *self) {
  arena_free(&self->arena);
}

static Consent *find(const Consents *self, const char *command) {
  VEC_EACH (each, &self->list)
    if (strcmp((*each)->command, command) == 0)
      return *each;
  return NULL;
}

static Consent *find_or_add(Consents *self, const char *command, uint64_t occasion) {
  if (!find(self, command)) {
    Consent added = {arena_string(&self->arena, str_from(command)), CONSENT_REFUSED,
                     .occasion = occasion};
    arena_push(&self->arena, &self->list, ARENA_COPY(&self->arena, &added, 1));
  }
  return find(self, command);
}

static int64_t ask(Outbox *outbox, const char *question) {
  Json *params = cJSON_CreateObject();
  json_set_integer(params, "type", MESSAGE_WARNING);
  json_set_string(params, "message", question);
  Json *actions = json_set_array(params, "actions");
  json_set_string(json_push_object(actions), "title", ALLOW);
  json_set_string(json_push_object(actions), "title", "Not Now");
  return outbox_request(outbox, "window/showMessageRequest", params);
}

ConsentList consents_seek(Consents *self, Outbox *outbox, Arena *arena, ConsentWish wish) {
  ConsentList all = {0}, asked = {0};
  Text names = {0};
  VEC_EACH (command, &wish.commands) {
    Consent *consent = find_or_add(self, *command, wish.occasion);
    arena_push(arena, &all, consent);
    if (consent->state == CONSENT_REFUSED &&
        (wish.occasion == ANY_OCCASION || consent->occasion == ANY_OCCASION ||
         consent->occasion == wish.occasion)) {
      text_printf(&names, "%s%s", asked.count ? " and " : "", consent->command);
      consent->state = CONSENT_ASKED;
      arena_push(arena, &asked, consent);
    }
    consent->occasion = wish.occasion;
  }
  const char *question =
      arena_printf(arena, "Let Toy start %s to %s?", text_finish(&names, arena), wish.purpose);
  int64_t id = asked.count ? ask(outbox, question) : 0;
  VEC_EACH (consent, &asked)
    (*consent)->question = id;
  return all;
}

void consents_give(Consents *self, const char *command) {
  find_or_add(self, command, ANY_OCCASION)->state = CONSENT_GIVEN;
}

bool consents_are_given(const Consents *self, const char *command) {
  // Leave to start a program with a plugin covers the program alone.
  VEC_EACH (each, &self->list) {
    Str given = str_from((*each)->command);
    if ((*each)->state == CONSENT_GIVEN && str_starts_with(given, command) &&
        (given.length == strlen(command) ||
         str_starts_with(str_after(given, strlen(command)), " -")))
      return true;
  }
  return false;
}

void consents_receive(Consents *self, int64_t id, const Json *result) {
  const char *choice = json_get_string(result, "title");
  VEC_EACH (each, &self->list)
    if ((*each)->state == CONSENT_ASKED && (*each)->question == id)
      (*each)->state = choice && strcmp(choice, ALLOW) == 0 ? CONSENT_GIVEN : CONSENT_REFUSED;
}
