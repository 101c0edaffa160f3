// What the user is told of dialects: mistakes in their files, and where each came from.
#include "methods.h"
#include "platform/file.h"
#include "support/limits.h"
#include "wire/uri.h"

static Problems all_problems(const Server *server, Arena *arena) {
  Problems all = {0};
  VEC_EACH (file, &server->files) {
    const FileDialects *dialects = &(*file)->dialects;
    VEC_EACH (problem, &dialects->facts.problems)
      problems_add(&all, arena, *problem);
    for (size_t i = 0; dialects->shared && i < dialects->shared->library->problems.count; i++)
      problems_add(&all, arena, dialects->shared->library->problems.items[i]);
  }
  return all;
}

// They are about the file as it is saved, and so have no version.
static void publish_for(Server *server, Arena *arena, const char *path, Problems problems) {
  Text text = {0};
  file_read(path, LIMIT_SOURCE_BYTES, &text);
  Source source;
  source_init(&source, text_str(&text));
  OpenFile stand_in = {.positions = {.source = &source, .encoding = server->client.encoding}};
  Json *params = cJSON_CreateObject();
  json_set_string(params, "uri", uri_from_path(arena, path));
  Json *list = json_set_array(params, "diagnostics");
  VEC_EACH (problem, &problems)
    if (strcmp(problem->path, path) == 0)
      json_push(list,
                json_from_diagnostic(&server->client, &stand_in,
                                     &(Diagnostic){problem->code, problem_range(problem, &source),
                                                   .message = problem->message}));
  outbox_notify(&server->outbox, "textDocument/publishDiagnostics", params);
  positions_reset(&stand_in.positions);
  source_free(&source);
  text_free(&text);
}

void dialects_publish_problems(Server *server) {
  Dialects *self = &server->dialects;
  Arena arena = {0};
  Problems problems = all_problems(server, &arena);
  Words paths = {0};
  VEC_EACH (problem, &problems) {
    if (words_have(paths, str_from(problem->path)))
      continue;
    arena_push(&arena, &paths, problem->path);
    publish_for(server, &arena, problem->path, problems);
  }
  VEC_EACH (path, &self->marked)
    if (!words_have(paths, str_from(*path)))
      publish_for(server, &arena, *path, problems);
  arena_free(&self->arena);
  self->arena = arena;
  self->marked = paths;
}

void dialects_report(Server *server, const OpenFile *file) {
  const Bundle *facts = &file->dialects.facts;
  dialects_publish_problems(server);
  // One who has written no TableGen misses nothing. `toy.json` is always watched.
  if (facts->missing && facts->watched.count > 1 && !server->dialects.has_told_what_is_missing) {
    server->dialects.has_told_what_is_missing = true;
    outbox_show(&server->outbox, MESSAGE_WARNING, facts->missing);
  }
  notify_of_file(server, "toy/dialectsChanged", file);
}

Json *handle_dialects(Request *request) {
  const FileDialects *self = &request->file->dialects;
  Json *result = cJSON_CreateObject(), *list = json_set_array(result, "dialects");
  for (size_t i = 0; self->shared && i < self->shared->library->dialects.count; i++) {
    const LoadedDialect *dialect = &self->shared->library->dialects.items[i];
    Json *entry = json_push_object(list);
    json_set_string(entry, "name", dialect->name);
    json_set_string(entry, "origin",
                    dialect->origin == DIALECT_OF_PROJECT ? "project" : "upstream");
    Json *files = json_set_array(entry, "files");
    VEC_EACH (path, &dialect->files)
      json_push(files, cJSON_CreateString(*path));
    json_set_string(entry, "summary", coverage_describe(&request->arena, dialect->coverage));
  }
  json_set_string(result, "problem", self->facts.missing);
  json_set_bool(result, "isLoading", self->gathering);
  return result;
}
