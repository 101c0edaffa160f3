#include "jobs/progress.h"

#include <inttypes.h>

static Json *with_token(const Json *token) {
  Json *params = cJSON_CreateObject();
  json_set(params, "token", cJSON_Duplicate(token, false));
  return params;
}

static Json *create_token(Request *request) {
  Outbox *outbox = &request->server->outbox;
  Json *token =
      cJSON_CreateString(arena_printf(&request->arena, "toy-%" PRId64, outbox->last_request_id));
  outbox_request(outbox, "window/workDoneProgress/create", with_token(token));
  return token;
}

Json *progress_begin(Request *request, bool may_create, const char *title, const char *message) {
  const Json *given = json_get(request->params, "workDoneToken");
  bool is_given = cJSON_IsString(given) || cJSON_IsNumber(given);
  if (!is_given && !(may_create && request->server->client.has_progress))
    return NULL;
  Json *token = is_given ? cJSON_Duplicate(given, false) : create_token(request);
  Json *params = with_token(token), *value = json_set_object(params, "value");
  json_set_string(value, "kind", "begin");
  json_set_string(value, "title", title);
  json_set_string(value, "message", message);
  json_set_bool(value, "cancellable", true);
  outbox_notify(&request->server->outbox, "$/progress", params);
  return token;
}

void progress_end(Server *server, Json *token) {
  if (!token)
    return;
  Json *params = with_token(token);
  json_set_string(json_set_object(params, "value"), "kind", "end");
  outbox_notify(&server->outbox, "$/progress", params);
  cJSON_Delete(token);
}
