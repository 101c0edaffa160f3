// Keeps our copy of each open text equal to the client's. Nothing is analysed here.
#include "methods.h"
#include "support/limits.h"

enum { MOST_SEPARATE_CHANGES = 16 };

static Language language_of(const char *id, const char *uri) {
  if (id && str_is_one_of(str_from(id), "toy mlir"))
    return strcmp(id, "toy") == 0 ? LANGUAGE_TOY : LANGUAGE_MLIR;
  return language_of_path(str_from(uri));
}

Json *handle_open(Request *request) {
  Server *server = request->server;
  const Json *item = json_get(request->params, "textDocument"), *text = json_get(item, "text");
  const char *uri = json_get_string(item, "uri");
  if (!uri || !cJSON_IsString(text))
    return request_expect(request, "textDocument", "an object with a 'uri' and a 'text'");
  OpenFile *file = open_files_find(&server->files, uri);
  if (file)
    dialects_close(server, file);
  file = open_file_new(server_registry(server), uri,
                       language_of(json_get_string(item, "languageId"), uri), str_from(""),
                       server->client.encoding);
  json_get_integer(item, "version", &file->version);
  vec_push(&server->files, file);
  dialects_start_early(server, file);
  if (!file->is_tablegen)
    open_file_edit(file, range_at(0), json_text(text, &request->arena));
  return NULL;
}

Json *handle_save(Request *request) {
  if (request->file->is_tablegen)
    dialects_mark_all_stale(request->server);
  else
    check_with_allowed_tool(request);
  return NULL;
}

Json *handle_change_on_disk(Request *request) {
  bool matters = false;
  EACH_JSON (change, json_get(request->params, "changes")) {
    const char *uri = json_get_string(change, "uri");
    matters |=
        uri && (str_ends_with(str_from(uri), ".td") || str_ends_with(str_from(uri), "/toy.json"));
  }
  if (matters)
    dialects_mark_all_stale(request->server);
  return NULL;
}

Json *handle_close(Request *request) {
  Server *server = request->server;
  if (!request->file->is_tablegen)
    clear_diagnostics(server, request->file);
  dialects_close(server, request->file);
  if (server->dialects.marked.count)
    dialects_publish_problems(server);
  return NULL;
}

// A change with no range replaces the whole text.
static bool read_change(const Positions *positions, const Json *change, Range *range) {
  const Json *json = json_get(change, "range");
  *range = range_new(0, positions->source->text.count);
  return json_get_string(change, "text") && (!json || positions_read_range(positions, json, range));
}

// Applies the changes to the draft if there is one, else to the file. False if one is malformed.
static bool apply_changes(Request *request, const Json *changes, Source *draft) {
  Positions positions = {.source = draft ? draft : unit_source(request->file->unit),
                         .encoding = request->server->client.encoding};
  EACH_JSON (change, changes) {
    Range range;
    if (!read_change(&positions, change, &range))
      return false;
    Str text = json_text(json_get(change, "text"), &request->arena);
    if (draft)
      source_replace(draft, range, text);
    else
      open_file_edit(request->file, range, text);
  }
  return true;
}

// Each edit of a unit scans the function around it, and a replace-all may bring thousands.
static bool apply_as_one(Request *request, const Json *changes) {
  Str old = source_str(unit_source(request->file->unit));
  Source draft;
  source_init(&draft, old);
  bool is_valid = apply_changes(request, changes, &draft);
  open_file_edit(request->file, range_new(0, old.length), source_str(&draft));
  source_free(&draft);
  return is_valid;
}

Json *handle_change(Request *request) {
  OpenFile *file = request->file;
  const Json *changes = json_get(request->params, "contentChanges");
  if (!cJSON_IsArray(changes))
    return request_expect(request, "contentChanges", "an array");
  if (file->is_tablegen)
    return NULL;
  dialects_stop_holding(file); // so that requests are answered on the text that they were about
  json_get_integer(request->params, "textDocument.version", &file->version);
  file->is_published = false;
  if (cJSON_GetArraySize(changes) > MOST_SEPARATE_CHANGES ? !apply_as_one(request, changes)
                                                          : !apply_changes(request, changes, NULL))
    request_expect(request, "contentChanges", "texts, each with a valid range or none");

  // A text past the limit on files is kept, since edits may bring it back; but not without end.
  if (unit_source(file->unit)->text.count <= LIMIT_MESSAGE_BYTES)
    return NULL;
  outbox_show(&request->server->outbox, MESSAGE_ERROR,
              arena_printf(&request->arena, "%s has grown past 64 MiB and is no longer checked.",
                           file->decoded_uri));
  return handle_close(request);
}
