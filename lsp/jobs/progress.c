#include "jobs/progress.h"

#include <inttypes.h>

static Json *with_token(const Json *token) {
  Json *params = cJSON_CreateObject();
  json_set(params, "token", cJSON_Duplicate(token, false));
  return params;
}

static void report_beginning(const Progress *self, Outbox *outbox) {
  Json *params = with_token(self->token), *value = json_set_object(params, "value");
  json_set_string(value, "kind", "begin");
  json_set_string(value, "title", self->title);
  json_set_string(value, "message", self->message);
  json_set_bool(value, "cancellable", true);
  outbox_notify(outbox, "$/progress", params);
}

Progress progress_begin(Request *request, bool may_create, const char *title, const char *message) {
  Outbox *outbox = &request->server->outbox;
  Progress self = {.title = title, .message = message};
  const Json *given = json_get(request->params, "workDoneToken");
  if (cJSON_IsString(given) || cJSON_IsNumber(given)) {
    self.token = cJSON_Duplicate(given, false);
    report_beginning(&self, outbox);
  } else if (may_create && request->server->client.has_progress) {
    self.token =
        cJSON_CreateString(arena_printf(&request->arena, "toy-%" PRId64, outbox->last_request_id));
    self.creation =
        outbox_request(outbox, "window/workDoneProgress/create", with_token(self.token));
  }
  return self;
}

void progress_receive(Progress *self, Outbox *outbox, Response response) {
  if (response.id != self->creation || response.is_error)
    return;
  self->creation = 0;
  report_beginning(self, outbox);
}

void progress_end(Progress *self, Outbox *outbox) {
  if (self->token && !self->creation) {
    Json *params = with_token(self->token);
    json_set_string(json_set_object(params, "value"), "kind", "end");
    outbox_notify(outbox, "$/progress", params);
  }
  cJSON_Delete(self->token);
  self->token = NULL;
}
