// Keeps our copy of each open text equal to the client's. Nothing is analysed here.
#include "methods.h"
#include "support/limits.h"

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
    open_files_close(&server->files, file);
  file = open_file_new(uri, language_of(json_get_string(item, "languageId"), uri),
                       json_text(text, &request->arena), server->client.encoding);
  json_get_integer(item, "version", &file->version);
  vec_push(&server->files, file);
  return NULL;
}

Json *handle_close(Request *request) {
  clear_diagnostics(request->server, request->file);
  open_files_close(&request->server->files, request->file);
  return NULL;
}

// A change with no range replaces the whole text.
static bool read_change(const OpenFile *file, const Json *change, Range *range) {
  const Json *json = json_get(change, "range");
  *range = range_new(0, unit_source(file->unit)->text.count);
  return json_get_string(change, "text") &&
         (!json || positions_read_range(&file->positions, json, range));
}

Json *handle_change(Request *request) {
  OpenFile *file = request->file;
  const Json *changes = json_get(request->params, "contentChanges");
  if (!cJSON_IsArray(changes))
    return request_expect(request, "contentChanges", "an array");
  json_get_integer(request->params, "textDocument.version", &file->version);
  file->is_published = false;
  EACH_JSON (change, changes) {
    Range range;
    if (!read_change(file, change, &range))
      return request_expect(request, "contentChanges", "texts, each with a valid range or none");
    open_file_edit(file, range, json_text(json_get(change, "text"), &request->arena));
    // A text past the limit on files is kept, since edits may bring it back; but not without end.
    if (unit_source(file->unit)->text.count > LIMIT_MESSAGE_BYTES) {
      outbox_show(&request->server->outbox, MESSAGE_ERROR,
                  arena_printf(&request->arena,
                               "%s has grown past 64 MiB and is no longer checked.",
                               file->decoded_uri));
      return handle_close(request);
    }
  }
  return NULL;
}
