// `initialize`, with what the server can do, and `shutdown`.
#include "jobs/job.h"
#include "methods.h"
#include "platform/system.h"

enum { SYNC_INCREMENTAL = 2 };

// These take no options.
static const char *const PROVIDERS[] = {
    "hoverProvider",           "inlayHintProvider",          "definitionProvider",
    "referencesProvider",      "documentHighlightProvider",  "documentSymbolProvider",
    "workspaceSymbolProvider", "callHierarchyProvider",      "foldingRangeProvider",
    "selectionRangeProvider",  "documentFormattingProvider", "documentRangeFormattingProvider",
};

static void set_triggers(Json *provider, const char *characters) {
  Json *array = json_set_array(provider, "triggerCharacters");
  for (; *characters; characters++)
    json_push(array, json_from_text((Str){characters, 1}));
}

// A client that does not know a provider's option must be given a plain `true`.
static void set_provider(Json *capabilities, const char *name, bool knows_option,
                         const char *option, Json *value) {
  if (knows_option) {
    json_set(json_set_object(capabilities, name), option, value);
  } else {
    json_set_bool(capabilities, name, true);
    cJSON_Delete(value);
  }
}

static Json *server_capabilities(const Client *client) {
  Json *all = cJSON_CreateObject();
  json_set_string(all, "positionEncoding", client->encoding == ENCODING_UTF8 ? "utf-8" : "utf-16");
  Json *sync = json_set_object(all, "textDocumentSync");
  json_set_bool(sync, "openClose", true);
  json_set_bool(sync, "save", true);
  json_set_integer(sync, "change", SYNC_INCREMENTAL);

  for (size_t i = 0; i < COUNT_OF(PROVIDERS); i++)
    json_set_bool(all, PROVIDERS[i], true);
  json_set_object(all, "codeLensProvider");
  set_triggers(json_set_object(all, "completionProvider"), ".%@^!#");
  set_triggers(json_set_object(all, "signatureHelpProvider"), "(,");
  set_provider(all, "renameProvider", client->has_prepare_rename, "prepareProvider",
               cJSON_CreateTrue());
  set_provider(all, "codeActionProvider", client->has_action_literals, "codeActionKinds",
               action_kinds());

  Json *tokens = json_set_object(all, "semanticTokensProvider");
  json_set(tokens, "legend", token_legend());
  json_set_bool(tokens, "full", true);
  json_set_bool(tokens, "range", true);
  json_set(json_set_object(all, "executeCommandProvider"), "commands", command_names());
  Json *folders = json_set_object(json_set_object(all, "workspace"), "workspaceFolders");
  json_set_bool(folders, "supported", true);
  json_set_bool(folders, "changeNotifications", true);
  json_set_bool(json_set_object(all, "experimental"), "hasLlvm", !TOY_WEB_ASSEMBLY);
  return all;
}

Json *handle_initialize(Request *request) {
  Server *server = request->server;
  const Json *params = request->params;
  if (!cJSON_IsObject(params))
    return request_expect(request, "params", "an object");
  server->client = client_read(params);
  configuration_apply(server, json_get(params, "initializationOptions"));
  server->initial_settings = server->settings;
  const Json *folders = json_get(params, "workspaceFolders");
  EACH_JSON (folder, folders)
    workspace_add_folder(&server->workspace, json_get_string(folder, "uri"));
  if (!cJSON_GetArraySize(folders))
    workspace_add_folder(&server->workspace, json_get_string(params, "rootUri"));
  server->state = SERVER_SERVING;

  Json *result = cJSON_CreateObject();
  json_set(result, "capabilities", server_capabilities(&server->client));
  Json *info = json_set_object(result, "serverInfo");
  json_set_string(info, "name", "toy-lsp");
  json_set_string(info, "version", TOY_VERSION);
  return result;
}

// Some editors kill the server as soon as they have this reply, so nothing is left for `exit`.
Json *handle_shutdown(Request *request) {
  jobs_cancel_all(request->server);
  scratch_remove(&request->server->scratch);
  request->server->state = SERVER_SHUT_DOWN;
  return NULL;
}
