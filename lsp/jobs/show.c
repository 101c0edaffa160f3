#include "jobs/show.h"

#include "wire/uri.h"

static void name_file(Server *server) {
  Text message = {0};
  text_printf(&message, "Written to %s", text_string(&server->shown_path));
  outbox_show(&server->outbox, MESSAGE_INFO, text_string(&message));
  text_free(&message);
}

const char *show_file(Server *server, Arena *arena, const char *path) {
  const char *uri = uri_from_path(arena, path);
  text_truncate(&server->shown_path, 0);
  text_add(&server->shown_path, path);
  if (server->client.shows_documents) {
    Json *params = cJSON_CreateObject();
    json_set_string(params, "uri", uri);
    json_set_bool(params, "takeFocus", true);
    server->show_request = outbox_request(&server->outbox, "window/showDocument", params);
  } else {
    name_file(server);
  }
  return uri;
}

void show_receive(Server *server, Response response) {
  if (response.id == server->show_request &&
      (response.is_error || cJSON_IsFalse(json_get(response.result, "success"))))
    name_file(server);
}
