// How settings arrive: with `initialize`, pushed by the client, or in answer to our request.
#include "methods.h"

void refresh_annotations(Server *server) {
  if (server->client.refreshes_hints)
    outbox_request(&server->outbox, "workspace/inlayHint/refresh", NULL);
  if (server->client.refreshes_lenses)
    outbox_request(&server->outbox, "workspace/codeLens/refresh", NULL);
}

void configuration_apply(Server *server, const Json *settings) {
  Settings old = server->settings, *now = &server->settings;
  *now = server->initial_settings;
  Text problems = {0};
  settings_read(now, settings, &problems);
  if (problems.count) {
    text_truncate(&problems, problems.count - 1);
    outbox_show(&server->outbox, MESSAGE_WARNING, text_string(&problems));
  }
  text_free(&problems);
  bool hints_changed = old.shape_hints != now->shape_hints || old.value_hints != now->value_hints;
  if (hints_changed && server->state == SERVER_SERVING)
    refresh_annotations(server);
}

static void ask_for_settings(Server *server) {
  if (!server->client.answers_configuration)
    return;
  Json *params = cJSON_CreateObject();
  json_set_string(json_push_object(json_set_array(params, "items")), "section", "toy");
  server->configuration_request =
      outbox_request(&server->outbox, "workspace/configuration", params);
}

void configuration_receive(Server *server, Response response) {
  if (response.id == server->configuration_request && cJSON_IsArray(response.result))
    configuration_apply(server, response.result->child);
}

Json *handle_initialized(Request *request) {
  Server *server = request->server;
  if (server->client.registers_configuration) {
    Json *params = cJSON_CreateObject();
    Json *registration = json_push_object(json_set_array(params, "registrations"));
    json_set_string(registration, "id", "toy.settings");
    json_set_string(registration, "method", "workspace/didChangeConfiguration");
    json_set_string(json_set_object(registration, "registerOptions"), "section", "toy");
    outbox_request(&server->outbox, "client/registerCapability", params);
  }
  ask_for_settings(server);
  return NULL;
}

Json *handle_change_configuration(Request *request) {
  const Json *settings = json_get(request->params, "settings");
  Server *server = request->server;
  // A client that can be asked may push nothing, or only the section that has changed.
  if (!settings_are_in(settings) && server->client.answers_configuration) {
    ask_for_settings(server);
  } else if (cJSON_IsObject(settings)) {
    server->configuration_request = 0; // its answer would be older than this
    configuration_apply(server, settings);
  }
  return NULL;
}

Json *handle_change_folders(Request *request) {
  Workspace *workspace = &request->server->workspace;
  EACH_JSON (folder, json_get(request->params, "event.removed"))
    workspace_remove_folder(workspace, json_get_string(folder, "uri"));
  EACH_JSON (folder, json_get(request->params, "event.added"))
    workspace_add_folder(workspace, json_get_string(folder, "uri"));
  dialects_mark_all_stale(request->server);
  return NULL;
}
