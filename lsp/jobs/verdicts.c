// What other programs say of a file: its tool after a save, and its RUN lines as a test.
#include "driver/lit_test.h"
#include "driver/tool_search.h"
#include "jobs/choice.h"
#include "jobs/job.h"
#include "methods.h"
#include "support/number.h"
#include "support/unicode.h"

// toyc counts lines and characters from 1.
static size_t read_offset(const Source *source, const Json *entry, const char *line_key,
                          const char *column_key) {
  int64_t line = 1, column = 1;
  json_get_integer(entry, line_key, &line);
  json_get_integer(entry, column_key, &column);
  Range range = source_line(source, MIN((size_t)MAX(line, 1), source->line_starts.count) - 1);
  size_t at = range.start;
  for (; column > 1 && at < range.end; column--)
    unicode_next(source_str(source), &at);
  return at;
}

static Range read_range(const Source *source, const Json *entry) {
  return range_new(read_offset(source, entry, "line", "column"),
                   read_offset(source, entry, "endLine", "endColumn"));
}

static const char *read_message(const Json *entry) {
  const char *message = json_get_string(entry, "message");
  return message ? message : "";
}

// From `--format=json`. If toyc had no verdict, the reason is an error on the first line.
static Diagnostics read_verdict(Job *job) {
  Diagnostics found = {0};
  Text *output = &job->child.output.text;
  Json *list = output->count ? json_parse(output->items, output->count) : NULL;
  EACH_JSON (entry, list) {
    const char *severity = json_get_string(entry, "severity");
    Diagnostic *added = diagnostics_add(
        &found, severity && !strcmp(severity, "warning") ? CODE_TOOL_WARNING : CODE_TOOL_ERROR,
        read_range(&job->source, entry), "%s", read_message(entry));
    EACH_JSON (note, json_get(entry, "notes"))
      diagnostics_note(&found, added, read_range(&job->source, note), "%s", read_message(note));
  }
  cJSON_Delete(list);
  if (!diagnostics_error_count(&found) && job_failure(job))
    diagnostics_add(&found, CODE_TOOL_ERROR, source_line(&job->source, 0), "%s", job_failure(job));
  return found;
}

// It takes over the list. A verdict on an earlier text would stand at the wrong places.
static void show_verdict(Job *job, Diagnostics *found) {
  OpenFile *file = job_file(job);
  if (file && str_equal(source_str(unit_source(file->unit)), source_str(&job->source))) {
    diagnostics_free(&file->from_tool);
    file->from_tool = *found;
    file->is_published = false;
  } else {
    diagnostics_free(found);
  }
}

static Json *finish_check(Job *job) {
  Diagnostics found = read_verdict(job);
  show_verdict(job, &found);
  return NULL;
}

static const JobKind CHECK = {.finish = finish_check};

// Says whether the line's tool has been allowed, and so was started.
static bool check_by_line(Request *request, const RunLine *line, size_t number) {
  Arena *arena = &request->arena;
  RunTool tool = run_line_tool(arena, line);
  if (tool.refusal || tool.is_toyc || line->commands.items[0].is_negated)
    return false;
  const char *path = tool_find(arena, tool.program, request->file->path);
  if (!path || !consents_are_given(&request->server->consents,
                                   command_for_consent(arena, path, tool.commands)))
    return false;
  Job *job = job_new_unasked(request->server, &CHECK, request->file);
  job_add_arguments(job, "check --format=json");
  job_add_argument(job, "--run-line=%zu", number);
  job_use_tool(job, path, (ConsentList){0});
  return true;
}

void check_with_allowed_tool(Request *request) {
  OpenFile *file = request->file;
  RunLines lines = open_file_run_lines(file, &request->arena);
  for (size_t i = 0; i < lines.count; i++)
    if (check_by_line(request, &lines.items[i], i + 1))
      return;
  if (!file->tool || lines.count || file->unit->document->language != LANGUAGE_MLIR ||
      !consents_are_given(&request->server->consents, file->tool))
    return;
  Job *job = job_new_unasked(request->server, &CHECK, file);
  job_add_arguments(job, "check --format=json --split-input-file");
  job_use_tool(job, file->tool, (ConsentList){0});
}

static Json *finish_test(Job *job) {
  Diagnostics found = read_verdict(job);
  const Diagnostic *error = diagnostics_first_error(&found, PHASE_SHAPES);
  Arena *arena = &job->request.arena;
  const char *output =
      error ? arena_printf(arena, "%s failed on line %zu: %s", job->name,
                           source_line_of(&job->source, error->range.start) + 1, error->message)
            : arena_printf(arena, "%s passed", job->name);
  outbox_show(&job->request.server->outbox, error ? MESSAGE_ERROR : MESSAGE_INFO, output);
  Json *result = cJSON_CreateObject();
  json_set_bool(result, "passed", !error);
  json_set_string(result, "output", output);
  show_verdict(job, &found);
  return result;
}

static const JobKind TEST = {.finish = finish_test, .activity = "Testing"};

static void add_programs(Request *request, const RunLine *line, Words *commands) {
  Arena *arena = &request->arena;
  const char *refusal = lit_line_refusal(arena, line);
  if (refusal)
    request_fail(request, ERROR_FAILED, "cannot run this RUN line: %s", refusal);
  for (size_t i = 0; !request->error && i < line->commands.count; i++) {
    Words *words = &line->commands.items[i].words;
    const char *path = find_program_to_start(request, words->items[0]);
    if (path)
      arena_push(arena, commands, command_for_consent(arena, path, (CommandLines){words, 1, 1}));
  }
}

Json *handle_run_test(Request *request) {
  Arena *arena = &request->arena;
  const Json *argument = request_argument(request, 1);
  uint64_t number = cJSON_IsNumber(argument) ? (uint64_t)MAX(argument->valueint, 0) : 0;
  if (cJSON_IsString(argument))
    number_parse_unsigned(str_from(argument->valuestring), &number);
  if (argument && (!number || number > INT32_MAX))
    return request_expect(request, "arguments", "a URI, and a RUN line's number or none");
  Str text = source_str(unit_source(request->file->unit));
  RunPaths paths = {.file = request->file->path};
  RunLines lines = number ? (RunLines){0} : run_lines_read(arena, text, paths, SIZE_MAX);
  if (!lines.count)
    arena_push(arena, &lines, run_line_find(arena, text, paths, (size_t)MAX(number, 1)));
  ConsentWish wish = {.purpose = "run this test", .occasion = ANY_OCCASION};
  for (size_t i = 0; !request->error && i < lines.count; i++)
    add_programs(request, &lines.items[i], &wish.commands);
  Job *job = request->error ? NULL : job_new(request, &TEST);
  if (!job)
    return NULL;
  Server *server = request->server;
  job_use_tool(job, NULL, consents_seek(&server->consents, &server->outbox, arena, wish));
  job_add_arguments(job, "test --format=json");
  if (number)
    job_add_argument(job, "--run-line=%zu", (size_t)number);
  return NULL;
}
