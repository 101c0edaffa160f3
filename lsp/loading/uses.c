// From a definition in a TableGen file to its uses in the workspace.
#include "methods.h"
#include "platform/clock.h"
#include "platform/file.h"
#include "platform/folder.h"
#include "support/limits.h"
#include "support/unicode.h"
#include "wire/uri.h"

enum { SEARCH_MICROSECONDS = 2000000, MOST_USES = 10000 };

typedef struct {
  Request *request;
  const char *name;
  Json *locations;
  size_t count;
} Search;

static void add_uses(Search *self, const char *uri, Language language, Str text) {
  Arena arena = {0};
  Ranges uses = ide_uses_in_text(text, language, &arena, self->name);
  Source source;
  source_init(&source, uses.count ? text : str_from(""));
  Positions positions = {.source = &source, .encoding = self->request->server->client.encoding};
  for (size_t i = 0; i < uses.count && self->count++ < MOST_USES; i++) {
    Json *location = json_push_object(self->locations);
    json_set_string(location, "uri", uri);
    json_set(location, "range", json_from_range(&positions, uses.items[i]));
  }
  positions_reset(&positions);
  source_free(&source);
  arena_free(&arena);
}

static void search_file(void *data, const char *path) {
  Search *self = data;
  const char *uri = uri_from_path(&self->request->arena, path);
  Text text = {0};
  FileFacts facts;
  if (!open_files_find(&self->request->server->files, uri) && folder_examine_file(path, &facts) &&
      facts.is_regular && file_read(path, LIMIT_SOURCE_BYTES, &text))
    add_uses(self, uri, language_of_path(str_from(path)),
             str_after(text_str(&text), unicode_bom_length(text_str(&text))));
  text_free(&text);
}

// The editor's open files know the dialect, if this file is not open itself.
static Defined find_defined(Request *request, Home home) {
  Defined found = {0};
  if (request->file->dialects.shared)
    found = ide_defined_on_line(request->file->dialects.shared->library->registry, &request->arena,
                                home);
  VEC_EACH (each, &request->server->dialects.libraries)
    found =
        found.name ? found : ide_defined_on_line((*each)->library->registry, &request->arena, home);
  return found;
}

Json *handle_uses_of_definition(Request *request) {
  int64_t line = 0;
  json_get_integer(request->params, "position.line", &line);
  const char *name = find_defined(request, (Home){request->file->path, (size_t)MAX(line, 0)}).name;
  return name ? uses_in_workspace(request, name) : cJSON_CreateArray();
}

Json *uses_in_workspace(Request *request, const char *name) {
  Server *server = request->server;
  Search self = {request, name, .locations = cJSON_CreateArray()};
  VEC_EACH (file, &server->files)
    add_uses(&self, (*file)->uri, (*file)->unit->document->language,
             source_str(unit_source((*file)->unit)));
  workspace_each_source(&server->workspace, clock_microseconds() + SEARCH_MICROSECONDS, search_file,
                        &self);
  return self.locations;
}
