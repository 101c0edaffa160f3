#include "open_file.h"

#include "platform/file.h"
#include "platform/folder.h"
#include "support/limits.h"
#include "support/unicode.h"
#include "wire/uri.h"

#include <errno.h>

OpenFile *open_file_new(Registry *registry, const char *uri, Language language, Str text,
                        Encoding encoding) {
  Arena arena = {0};
  OpenFile *self = NEW(OpenFile);
  self->uri = memory_copy_string(uri);
  self->decoded_uri = memory_copy_string(uri_decode(&arena, uri));
  const char *path = uri_to_path(&arena, uri);
  self->path = memory_copy_string(
      path ? path : arena_printf(&arena, "/%s", uri_base_name(self->decoded_uri)));
  self->is_tablegen = str_ends_with(str_from(self->decoded_uri), ".td");
  self->unit = self->is_tablegen ? unit_new(registry, LANGUAGE_MLIR, str_from(""))
                                 : unit_new(registry, language, text);
  self->positions = (Positions){.source = unit_source(self->unit), .encoding = encoding};
  arena_free(&arena);
  return self;
}

// Returns why it could not, or NULL.
static const char *read_text(const char *path, Text *text) {
  FileFacts facts;
  if (!path)
    return "it is not a file of this machine";
  if (!folder_examine_file(path, &facts))
    return strerror(errno);
  if (!facts.is_regular)
    return "it is not a regular file";
  if (facts.size > LIMIT_SOURCE_BYTES)
    return "it is larger than the limit of 16 MiB";
  return file_read(path, LIMIT_SOURCE_BYTES, text) ? NULL : strerror(errno);
}

OpenFile *open_file_read(Registry *registry, const char *uri, Encoding encoding,
                         const char **problem) {
  Arena arena = {0};
  Text text = {0};
  OpenFile *self = NULL;
  const char *path = uri_to_path(&arena, uri);
  *problem = read_text(path, &text);
  if (!*problem) {
    // Editors leave out the byte order mark, so positions must not count it.
    Str code = str_after(text_str(&text), unicode_bom_length(text_str(&text)));
    self = open_file_new(registry, uri, language_of_path(str_from(path)), code, encoding);
    self->is_from_disk = true;
  }
  text_free(&text);
  arena_free(&arena);
  return self;
}

OpenFile *open_file_of_log(Registry *registry, const char *uri) {
  Arena arena = {0};
  const char *path = uri_to_path(&arena, uri);
  FileFacts facts = {0};
  bool is_log = path && folder_examine_file(path, &facts) &&
                (facts.is_folder || facts.size > LIMIT_SOURCE_BYTES);
  arena_free(&arena);
  if (!is_log)
    return NULL;
  OpenFile *self = open_file_new(registry, uri, LANGUAGE_MLIR, str_from(""), ENCODING_UTF8);
  self->is_from_disk = self->is_unread = true;
  return self;
}

uint64_t open_file_dialects_key(const OpenFile *self) {
  const SharedLibrary *shared = self->dialects.shared;
  return shared && shared->for_toyc.count ? shared->key : 0;
}

RunLines open_file_run_lines(const OpenFile *self, Arena *arena) {
  enum { MOST_LINES = 32 };
  return run_lines_read(arena, source_str(unit_source(self->unit)), (RunPaths){.file = self->path},
                        MOST_LINES);
}

void notes_add(FileNotes *self, Range range, const char *text) {
  arena_push(&self->arena, &self->list,
             ((FileNote){range, arena_string(&self->arena, str_from(text))}));
}

void notes_clear(FileNotes *self) {
  arena_free(&self->arena);
  *self = (FileNotes){0};
}

void open_file_delete(OpenFile *self) {
  notes_clear(&self->remarks);
  notes_clear(&self->times);
  diagnostics_free(&self->from_tool);
  diagnostics_free(&self->faults);
  text_free(&self->listing.lines);
  free(self->tool);
  free(self->path);
  positions_reset(&self->positions);
  unit_delete(self->unit);
  free(self->uri);
  free(self->decoded_uri);
  free(self);
}

void open_file_edit(OpenFile *self, Range range, Str replacement) {
  diagnostics_follow_edit(&self->from_tool, range, replacement.length);
  diagnostics_free(&self->faults);
  notes_clear(&self->remarks);
  notes_clear(&self->times);
  unit_edit(self->unit, range, replacement);
  positions_reset(&self->positions);
}

OpenFile *open_files_find(const OpenFiles *self, const char *uri) {
  Arena arena = {0};
  const char *decoded = uri_decode(&arena, uri);
  OpenFile *found = NULL;
  for (size_t i = 0; i < self->count && !found; i++)
    if (strcmp(self->items[i]->decoded_uri, decoded) == 0)
      found = self->items[i];
  arena_free(&arena);
  return found;
}

void open_files_close(OpenFiles *self, OpenFile *file) {
  size_t index = 0;
  while (self->items[index] != file)
    index++;
  vec_splice(self, index, 1, NULL, 0);
  open_file_delete(file);
}

const char *language_id(Language language) {
  return language == LANGUAGE_TOY ? "toy" : "mlir";
}

Json *json_from_location(OpenFile *file, Range range) {
  Json *location = cJSON_CreateObject();
  json_set_string(location, "uri", file->uri);
  json_set(location, "range", json_from_range(&file->positions, range));
  return location;
}

Json *json_from_home(Arena *arena, Home home) {
  Json *location = cJSON_CreateObject();
  Position start = {home.line, 0};
  json_set_string(location, "uri", uri_from_path(arena, home.path));
  json_set(location, "range", json_from_span(start, start));
  return location;
}

Json *json_from_edits(OpenFile *file, Edits edits) {
  Json *array = cJSON_CreateArray();
  VEC_EACH (edit, &edits)
    json_push(array, json_from_edit(&file->positions, *edit));
  return array;
}

Json *json_from_workspace_edit(OpenFile *file, Edits edits) {
  Json *edit = cJSON_CreateObject();
  json_set(json_set_object(edit, "changes"), file->uri, json_from_edits(file, edits));
  return edit;
}
