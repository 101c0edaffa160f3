#include "jobs/consent.h"

#define ALLOW "Allow"

void consents_free(Consents *self) {
  arena_free(&self->arena);
}

static void ask(Consent *consent, Arena *arena, Outbox *outbox) {
  Json *params = cJSON_CreateObject();
  json_set_integer(params, "type", MESSAGE_WARNING);
  json_set_string(params, "message",
                  arena_printf(arena, "Let Toy start %s to show its passes?", consent->command));
  Json *actions = json_set_array(params, "actions");
  json_set_string(json_push_object(actions), "title", ALLOW);
  json_set_string(json_push_object(actions), "title", "Not Now");
  consent->question = outbox_request(outbox, "window/showMessageRequest", params);
  consent->state = CONSENT_ASKED;
}

const Consent *consents_seek(Consents *self, Outbox *outbox, const char *command,
                             uint64_t occasion) {
  Consent *found = NULL;
  VEC_EACH (each, &self->list)
    found = strcmp((*each)->command, command) == 0 ? *each : found;
  if (!found) {
    found = ARENA_NEW(&self->arena, Consent);
    *found = (Consent){arena_string(&self->arena, str_from(command)), CONSENT_REFUSED,
                       .occasion = occasion};
    arena_push(&self->arena, &self->list, found);
  }
  if (found->state == CONSENT_REFUSED && found->occasion == occasion)
    ask(found, &self->arena, outbox);
  found->occasion = occasion;
  return found;
}

void consents_receive(Consents *self, int64_t id, const Json *result) {
  const char *choice = json_get_string(result, "title");
  VEC_EACH (each, &self->list)
    if ((*each)->state == CONSENT_ASKED && (*each)->question == id)
      (*each)->state = choice && strcmp(choice, ALLOW) == 0 ? CONSENT_GIVEN : CONSENT_REFUSED;
}
