#include "request.h"

Json *request_fail(Request *self, ErrorCode code, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  self->error = arena_vprintf(&self->arena, format, arguments);
  self->error_code = code;
  va_end(arguments);
  return NULL;
}

Json *request_expect(Request *self, const char *parameter, const char *to_be) {
  return request_fail(self, ERROR_INVALID_PARAMS, "'%s' must be %s", parameter, to_be);
}

void request_free(Request *self) {
  if (self->owns_file)
    open_file_delete(self->file);
  arena_free(&self->arena);
}

bool request_find_file(Request *self, const char *uri) {
  if (!uri) {
    request_fail(self, ERROR_INVALID_PARAMS, "the document's URI is missing");
    return false;
  }
  self->file = open_files_find(&self->server->files, uri);
  if (self->file)
    return true;
  if (!self->id) { // a notification changes a text, which therefore must be one that we keep
    request_fail(self, ERROR_INVALID_PARAMS, "%s is not open", uri);
    return false;
  }
  const char *problem;
  self->file =
      open_file_read(server_registry(self->server), uri, self->server->client.encoding, &problem);
  self->owns_file = self->file;
  if (!self->file)
    request_fail(self, ERROR_INVALID_PARAMS, "%s is not open, and cannot be read: %s", uri,
                 problem);
  return self->file;
}

bool request_prepare(Request *self, Needs needs) {
  if (needs == NEEDS_NOTHING)
    return true;
  const char *uri = needs == NEEDS_ITEM ? "item.uri" : "textDocument.uri";
  uri = json_get_string(self->params, uri);
  if (needs == NEEDS_STAGES && uri && !open_files_find(&self->server->files, uri)) {
    self->file = open_file_of_log(server_registry(self->server), uri);
    self->owns_file = self->file;
  }
  if (!self->file && !request_find_file(self, uri))
    return false;

  const Positions *positions = &self->file->positions;
  const char *place = needs == NEEDS_ITEM ? "item.selectionRange.start" : "position";
  if ((needs == NEEDS_POSITION || needs == NEEDS_ITEM) &&
      !positions_read_offset(positions, json_get(self->params, place), &self->offset))
    request_expect(self, place, "a line and a character");
  self->range = range_new(0, positions->source->text.count);
  if (needs == NEEDS_RANGE &&
      !positions_read_range(positions, json_get(self->params, "range"), &self->range))
    request_expect(self, "range", "a start and an end position");

  if (!self->error && needs > NEEDS_STAGES) {
    unit_update(self->file->unit);
    self->unit = self->file->unit;
  }
  return !self->error;
}

void request_set_range(const Request *self, Json *object, const char *key, Range range) {
  json_set(object, key, json_from_range(&self->file->positions, range));
}

const Json *request_argument(const Request *self, int index) {
  const Json *arguments = json_get(self->params, "arguments");
  const Json *argument = cJSON_IsArray(arguments) ? cJSON_GetArrayItem(arguments, index) : NULL;
  return cJSON_IsNull(argument) ? NULL : argument;
}
