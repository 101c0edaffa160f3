#include "jobs/choice.h"

#include "driver/tool_search.h"
#include "jobs/job.h"
#include "platform/folder.h"
#include "support/number.h"

#include <inttypes.h>

typedef struct {
  Request *request;
  const char *tool;
  int64_t run_line, part; // 0 when not given
  Words passes;
} Wish;

static void read_count(Request *request, const Json *view, const char *name, int64_t *count) {
  if (json_get(view, name) && (!json_get_integer(view, name, count) || *count < 1))
    request_expect(request, name, "a number from 1");
}

static bool read_count_flag(Request *request, const char *word, const char *flag, int64_t *count) {
  uint64_t number;
  if (!str_starts_with(str_from(word), flag))
    return false;
  if (number_parse_unsigned(str_from(word + strlen(flag)), &number) && number && number < INT32_MAX)
    *count = (int64_t)number;
  else
    request_expect(request, flag, "a number from 1");
  return true;
}

static bool is_flag(const char *word, const char *names) {
  const char *bare = word + strspn(word, "-");
  return bare != word && str_is_one_of((Str){bare, strcspn(bare, "=")}, names);
}

// toyc gets only words that it cannot take for a file to read or write, or for a program.
static void read_flags(Wish *self, const char *pipeline) {
  Request *request = self->request;
  RunLine line = run_line_of_text(&request->arena, str_from(pipeline),
                                  (RunPaths){.file = request->file->path});
  if (line.refusal || line.commands.count > 1) {
    request_fail(request, ERROR_INVALID_PARAMS, "cannot use the pipeline: %s",
                 line.refusal ? line.refusal : "it has a pipe");
    return;
  }
  VEC_EACH (each, &line.commands.items[0].words) {
    const char *word = *each;
    if (str_starts_with(str_from(word), "--tool="))
      self->tool = word + strlen("--tool=");
    else if (read_count_flag(request, word, "--run-line=", &self->run_line) ||
             read_count_flag(request, word, "--part=", &self->part))
      continue;
    else if (word[0] != '-')
      arena_push(&request->arena, &self->passes,
                 arena_printf(&request->arena, "--pass-pipeline=%s", word));
    else if (!word[strspn(word, "-")] ||
             is_flag(word, "tool run-line part o header explore input save td shared-libs "
                           "gathered-dialects") ||
             word[strspn(word, "-")] == 'I')
      request_fail(request, ERROR_INVALID_PARAMS, "a pipeline cannot have '%s'", word);
    else if (!is_flag(word, "p pass-pipeline") || strchr(word, '='))
      arena_push(&request->arena, &self->passes, word);
  }
}

const char *command_for_consent(Arena *arena, const char *path, CommandLines arguments) {
  Text command = {0};
  text_add(&command, path);
  VEC_EACH (words, &arguments) {
    for (size_t i = 0; i < words->count; i++) {
      const char *word = words->items[i];
      const char *next = !strchr(word, '=') && i + 1 < words->count ? words->items[i + 1] : "";
      if (is_flag(word, "load-pass-plugin load-dialect-plugin shared-libs load tool run-line o") &&
          !str_is_one_of(str_from(next), "- /dev/null"))
        text_printf(&command, " %s%s%s", word, *next ? " " : "", next);
    }
  }
  return text_finish(&command, arena);
}

const char *find_program_to_start(Request *request, const char *name) {
  const char *path = strcmp(name, "toyc") == 0
                         ? find_toyc(request)
                         : tool_find(&request->arena, name, request->file->path);
  if (!path)
    request_fail(request, ERROR_FAILED, "cannot find the program '%s' in a build folder or on PATH",
                 name);
  else if (request->server->client.is_restricted)
    request_fail(request, ERROR_FAILED, "'%s' is not started in a workspace that is not trusted",
                 name);
  return request->error ? NULL : path;
}

static void choose_tool(const Wish *self, PassChoice *choice) {
  Request *request = self->request;
  Server *server = request->server;
  Arena *arena = &request->arena;
  Str text = source_str(unit_source(request->file->unit));
  RunTool line = {0};
  if (self->run_line) {
    RunLine whole =
        run_line_find(arena, text, (RunPaths){.file = request->file->path}, (size_t)self->run_line);
    line = run_line_tool(arena, &whole);
  }
  if (line.refusal)
    request_fail(request, ERROR_FAILED, "cannot use RUN line %" PRId64 ": %s", self->run_line,
                 line.refusal);
  if (line.refusal || (!self->tool && line.is_toyc))
    return;
  const char *name = self->tool ? folder_own_spelling(arena, self->tool) : line.program;
  choice->tool = find_program_to_start(request, name);
  if (!choice->tool)
    return;
  // What the user has named, and no workspace can have supplied, needs no question.
  const char *installed = strchr(name, '/') ? NULL : tool_find_installed(arena, name);
  if (!self->run_line && (name[0] == '/' || (installed && !strcmp(installed, choice->tool))))
    consents_give(&server->consents, choice->tool);
  ConsentWish wish = {.purpose = "show its passes", .occasion = str_hash(text)};
  arena_push(arena, &wish.commands, command_for_consent(arena, choice->tool, line.commands));
  choice->consents = consents_seek(&server->consents, &server->outbox, arena, wish);
}

PassChoice pass_choice_read(Request *request, const Json *view, const char *pipeline) {
  Arena *arena = &request->arena;
  Wish self = {request, .tool = json_get_string(view, "tool")};
  if (json_get(view, "tool") && !(self.tool && *self.tool))
    request_expect(request, "tool", "a program's name or path");
  read_count(request, view, "runLine", &self.run_line);
  read_count(request, view, "part", &self.part);
  Str text = str_trim(str_from(pipeline ? pipeline : ""));
  bool names_more = str_find(text, "--tool=") < text.length ||
                    str_find(text, "--part=") < text.length ||
                    str_find(text, "--run-line=") < text.length;
  if (names_more || (str_at(text, 0) == '-' && (self.tool || self.run_line)))
    read_flags(&self, pipeline);
  else if (pipeline && *pipeline)
    arena_push(arena, &self.passes, arena_printf(arena, "--pass-pipeline=%s", pipeline));

  PassChoice choice = {.flags = self.passes};
  if (self.part)
    arena_push(arena, &choice.flags, arena_printf(arena, "--part=%" PRId64, self.part));
  if (self.run_line)
    arena_push(arena, &choice.flags, arena_printf(arena, "--run-line=%" PRId64, self.run_line));
  if ((self.tool || self.run_line) && !request->error)
    choose_tool(&self, &choice);
  return choice;
}
