// Pass views: `toy/passes`, `toy/stage` and their commands, on `toyc --explore`.
#include "ide/align.h"
#include "jobs/choice.h"
#include "jobs/explaining.h"
#include "methods.h"
#include "platform/folder.h"

#include <inttypes.h>

#define LIST_WITH_STAGES "--explore=all"

enum { WRONG_USAGE = 2 };

// Fails the request unless toyc has done its work.
static bool has_succeeded(Job *job) {
  const char *failure = job_failure(job);
  if (failure)
    request_fail(&job->request,
                 job_exit_code(job) == WRONG_USAGE ? ERROR_INVALID_PARAMS : ERROR_FAILED, "%s",
                 failure);
  return !job->request.error;
}

// toyc's JSON, which must have the given member. NULL when it has failed the request.
static Json *read_answer(Job *job, Text *output, const char *member,
                         cJSON_bool (*has_type)(const Json *)) {
  if (!has_succeeded(job))
    return NULL;
  Json *answer = output->count ? json_parse(output->items, output->count) : NULL;
  if (has_type(json_get(answer, member))) {
    if (job->has_version)
      json_set_integer(answer, "version", job->version);
    else
      json_set(answer, "version", cJSON_CreateNull());
    return answer;
  }
  cJSON_Delete(answer);
  return request_fail(&job->request, ERROR_FAILED,
                      "cannot read the answer of %s; is it of the same version as toy-lsp?",
                      job->arguments.items[0]);
}

static Json *finish_passes(Job *job) {
  OpenFile *file = job_file(job);
  if (!job_failure(job) && strcmp(job->arguments.items[1], LIST_WITH_STAGES) == 0) {
    Listing unwanted = {0};
    listing_take(file ? &file->listing : &unwanted, job->key + job->dialects_key,
                 &job->child.output.text);
    text_free(&unwanted.lines);
  }
  Json *answer = read_answer(job, &job->child.output.text, "stages", cJSON_IsArray);
  if (answer && job->tool)
    json_set_string(answer, "tool", job->tool);
  if (answer)
    take_remarks(job, cJSON_GetObjectItemCaseSensitive(answer, "stages"));
  return answer;
}

// toyc gives each as `[line, start, end]`, in bytes. They live as long as the job.
static Origins read_origins(Job *job, const Json *list) {
  Origins origins = {0};
  EACH_JSON (origin, list) {
    size_t numbers[3] = {0}, count = 0;
    EACH_JSON (number, origin)
      if (count < COUNT_OF(numbers))
        numbers[count++] = (size_t)MAX(number->valueint, 0);
    arena_push(&job->request.arena, &origins,
               (Origin){numbers[0], range_new(numbers[1], numbers[2])});
  }
  return origins;
}

static Json *json_from_origins(const Job *job, Origins origins) {
  Positions positions = {.source = &job->source, .encoding = job->request.server->client.encoding};
  Text text = {0};
  text_add(&text, "[");
  VEC_EACH (origin, &origins) {
    text_add(&text, text.count > 1 ? ",{\"line\":" : "{\"line\":");
    text_add_integer(&text, (int64_t)origin->line);
    text_add(&text, ",\"range\":");
    print_span(&text, positions_locate(&positions, origin->range.start),
               positions_locate(&positions, origin->range.end));
    text_add(&text, "}");
  }
  text_add(&text, "]");
  positions_reset(&positions);
  return json_from_printed(&text);
}

static bool is_mlir(const Json *stage) {
  const char *language = json_get_string(stage, "language");
  return language && strcmp(language, "mlir") == 0;
}

// The result of `toy/stage`, with the names of `other` unless that is NULL.
static Json *stage_result(Job *job, Text *output, const Json *other) {
  Json *answer = read_answer(job, output, "text", cJSON_IsString);
  if (!answer)
    return NULL;
  Origins origins = read_origins(job, json_get(answer, "origins"));
  if (is_mlir(answer) && is_mlir(other)) {
    Text text = {0};
    align_names(&text, (StageText){str_from(json_get_string(answer, "text")), origins},
                (StageText){str_from(json_get_string(other, "text")),
                            read_origins(job, json_get(other, "origins"))});
    json_replace(answer, "text", cJSON_CreateString(text_string(&text)));
    text_free(&text);
  }
  json_replace(answer, "origins",
               json_from_origins(job, job->is_read_by_toyc ? (Origins){0} : origins));
  translate_remark(job, answer);
  return answer;
}

static Json *finish_steps(Job *job) {
  Json *answer = read_answer(job, &job->child.output.text, "remarks", cJSON_IsArray);
  if (answer)
    translate_steps(job, answer);
  return answer;
}

static Json *finish_graph(Job *job) {
  Json *answer = read_answer(job, &job->child.output.text, "dot", cJSON_IsString);
  if (answer)
    translate_nodes(job, answer, read_origins(job, json_get(answer, "nodes")));
  return answer;
}

static Json *finish_stage(Job *job) {
  return stage_result(job, &job->child.output.text, NULL);
}

static Json *finish_aligned_stage(Job *job) {
  Json *other = read_answer(job, &job->child.output.text, "text", cJSON_IsString);
  Json *result = other ? stage_result(job, &job->first_output, other) : NULL;
  cJSON_Delete(other);
  return result;
}

static Json *show_text(Job *job, const char *suffix, Str text) {
  const char *uri = job_show_text(job, suffix, text);
  if (!uri)
    return NULL;
  Json *result = cJSON_CreateObject();
  json_set_string(result, "uri", uri);
  return result;
}

static const char *extension_of(const char *language) {
  if (language && strcmp(language, "llvm") == 0)
    return "ll";
  return language && strcmp(language, "asm") == 0 ? "s" : "mlir";
}

static Json *finish_show_stage(Job *job) {
  Json *answer = read_answer(job, &job->child.output.text, "text", cJSON_IsString);
  if (!answer)
    return NULL;
  const char *name = json_get_string(answer, "name");
  const char *suffix = arena_printf(&job->request.arena, "%s.%s", name ? name : "stage",
                                    extension_of(json_get_string(answer, "language")));
  Json *result = show_text(job, suffix, str_from(json_get_string(answer, "text")));
  cJSON_Delete(answer);
  return result;
}

// toyc prints the IR after each pass to its standard error, where the errors of a pass that fails
// follow those before it.
static Json *finish_show_all(Job *job) {
  Str text = text_str(&job->child.errors.text);
  if (!text.length) // no pass had anything to do
    text = text_str(&job->child.output.text);
  bool has_ir = !job->stop_reason && str_starts_with(text, "//");
  return has_ir || has_succeeded(job) ? show_text(job, "passes.mlir", text) : NULL;
}

static void add_dump(Text *log, const Json *stage, Str printed) {
  Text copy = {0};
  text_add_str(&copy, printed);
  Json *answer = printed.length ? json_parse(copy.items, copy.count) : NULL;
  const char *text = json_get_string(answer, "text"), *error = json_get_string(stage, "error");
  const char *name = json_get_string(stage, "name");
  text_printf(log, "// -----// IR Dump After %s%s //----- //\n", name ? name : "a pass",
              error ? " Failed" : "");
  EACH_JSON (warning, json_get(stage, "warnings"))
    text_printf(log, "// warning: %s\n", cJSON_IsString(warning) ? warning->valuestring : "");
  if (error)
    text_printf(log, "// error: %s\n", error);
  else if (!json_is_true(stage, "changed"))
    text_add(log, "// It has changed nothing.\n\n");
  else
    text_printf(log, "%s\n", text ? text : "// Left out: the stages so far have reached 16 MiB.\n");
  cJSON_Delete(answer);
  text_free(&copy);
}

// For an editor with no explorer: the stages one after another, as in a log.
static Json *finish_show_pipeline(Job *job) {
  Listing listing = {0};
  listing_take(&listing, 0, &job->child.output.text);
  Json *list = read_answer(job, &job->child.output.text, "stages", cJSON_IsArray);
  Text log = {0};
  int64_t index = 0;
  EACH_JSON (stage, json_get(list, "stages"))
    add_dump(&log, stage, listing_stage(&listing, 0, index++));
  Json *result = list ? show_text(job, "passes.mlir", text_str(&log)) : NULL;
  cJSON_Delete(list);
  text_free(&log);
  text_free(&listing.lines);
  return result;
}

// A pass that is found, or one that fails, is no failure of the request.
static Json *finish_bisect(Job *job) {
  Text *output = &job->child.output.text;
  Json *answer =
      output->count && !job->stop_reason ? json_parse(output->items, output->count) : NULL;
  const char *report = json_get_string(answer, "report");
  if (!report) {
    cJSON_Delete(answer);
    return request_fail(&job->request, ERROR_FAILED, "%s",
                        job_failure(job) ? job_failure(job) : "toyc gave no report");
  }
  json_replace(answer, "report",
               cJSON_CreateString(arena_printf(&job->request.arena, "%s%s", report,
                                               text_string(&job->child.errors.text))));
  return answer;
}

static const JobKind PASSES = {.finish = finish_passes};
static const JobKind STAGE = {.finish = finish_stage, .finishes_apart = true};
static const JobKind ALIGNED_STAGE = {.finish = finish_aligned_stage, .finishes_apart = true};
static const JobKind STEPS = {.finish = finish_steps};
static const JobKind GRAPH = {.finish = finish_graph};
static const JobKind SHOW_STAGE = {.finish = finish_show_stage, .activity = "Compiling"};
static const JobKind SHOW_ALL = {.finish = finish_show_all, .activity = "Compiling"};
static const JobKind SHOW_PIPELINE = {.finish = finish_show_pipeline, .activity = "Compiling"};
static const JobKind BISECT = {.finish = finish_bisect, .activity = "Bisecting"};

static void watch_tool(OpenFile *file, const char *path) {
  free(file->tool);
  file->tool = memory_copy_string(path);
  file->tool_stamp = folder_file_stamp(path);
}

// The first two arguments are toyc and the choice of a stage.
static uint64_t key_of(const Job *job) {
  uint64_t key = hash_combine(str_hash(source_str(&job->source)),
                              job->tool ? folder_file_stamp(job->tool) : 0);
  for (size_t i = 2; i < job->arguments.count; i++)
    key = hash_combine(key, str_hash(str_from(job->arguments.items[i])));
  return key;
}

// NULL when it has failed the request.
static Job *start_view(Request *request, const JobKind *kind, const char *flag) {
  const Json *optimize = json_get(request->params, "optimize");
  const Json *pipeline =
      kind == &SHOW_PIPELINE ? request_argument(request, 1) : json_get(request->params, "pipeline");
  if (optimize && !cJSON_IsBool(optimize))
    request_expect(request, "optimize", "true or false");
  if (pipeline && !cJSON_IsString(pipeline))
    request_expect(request, "pipeline", "a string such as \"inline,canonicalize\"");
  PassChoice choice =
      request->error ? (PassChoice){0}
                     : pass_choice_read(request, request->params, cJSON_GetStringValue(pipeline));
  Job *job = request->error ? NULL : job_new(request, kind);
  if (!job)
    return NULL;
  job_add_argument(job, "%s", flag);
  job_use_tool(job, choice.tool, choice.consents);
  if (choice.tool && kind == &PASSES)
    watch_tool(request->file, choice.tool);
  if (kind == &SHOW_ALL)
    job_add_argument(job, "--mlir-print-ir-after-change");
  if (kind != &SHOW_PIPELINE && !choice.tool)
    job_add_arguments(job, (optimize ? cJSON_IsTrue(optimize) : request->server->settings.optimize)
                               ? "-opt"
                           : kind == &BISECT ? "-O0"
                                             : "");
  VEC_EACH (each, &choice.flags)
    job_add_argument(job, "%s", *each);
  job->key = key_of(job);
  return job;
}

Json *handle_passes(Request *request) {
  start_view(request, &PASSES, request->file->is_from_disk ? "--explore" : LIST_WITH_STAGES);
  return NULL;
}

Json *handle_bisect(Request *request) {
  Job *job = start_view(request, &BISECT, "bisect");
  if (!job)
    return NULL;
  // A stage that never ends must leave time for the report.
  job_add_argument(job, "--timeout=%d", (int)job->timeout_seconds / 3 + 1);
  job_add_argument(job, "--format=json");
  job->timeout_seconds *= 4;
  return NULL;
}

// Negative if it is absent, which fails the request if it is needed.
static int64_t read_index(Request *request, const char *parameter, bool is_needed) {
  int64_t index = -1;
  if ((is_needed || json_get(request->params, parameter)) &&
      (!json_get_integer(request->params, parameter, &index) || index < 0))
    request_expect(request, parameter, "a number from 0");
  return index;
}

static Job *start_on_stage(Request *request, const JobKind *kind) {
  int64_t index = read_index(request, "index", true);
  return start_view(request, kind, arena_printf(&request->arena, "--explore=%" PRId64, index));
}

Json *handle_steps(Request *request) {
  int64_t from = read_index(request, "from", false);
  Job *job = start_on_stage(request, &STEPS);
  if (job)
    job_add_argument(job, "--steps-from=%" PRId64, MAX(from, 1));
  return NULL;
}

Json *handle_graph(Request *request) {
  int64_t step = read_index(request, "step", false), line = read_index(request, "line", false);
  Job *job = start_on_stage(request, &GRAPH);
  if (!job)
    return NULL;
  job_add_argument(job, "-emit=dot");
  job_add_argument(job, "--around=%" PRId64, MIN(MAX(line, 0), INT32_MAX - 1) + 1);
  if (step >= 0)
    job_add_argument(job, "--step=%" PRId64, step);
  return NULL;
}

// A step is not in the listing: toyc runs the passes again as far as that.
static Json *handle_step(Request *request, int64_t step) {
  int64_t other = read_index(request, "alignedWithStep", false);
  Job *job = start_on_stage(request, other < 0 ? &STAGE : &ALIGNED_STAGE);
  if (!job)
    return NULL;
  job_add_argument(job, "%s", job->arguments.items[1]);
  job->arguments.items[1] = arena_printf(&job->request.arena, "--step=%" PRId64, step);
  if (other >= 0)
    job->second_flag = arena_printf(&job->request.arena, "--step=%" PRId64, other);
  return NULL;
}

Json *handle_stage(Request *request) {
  int64_t step = read_index(request, "step", false);
  if (step >= 0)
    return handle_step(request, step);
  int64_t index = read_index(request, "index", true);
  int64_t other = read_index(request, "alignedWith", false);
  Job *job = start_view(request, other < 0 ? &STAGE : &ALIGNED_STAGE,
                        arena_printf(&request->arena, "--explore=%" PRId64, index));
  if (!job)
    return NULL;
  uint64_t key = job->key + open_file_dialects_key(request->file);
  Str first = listing_stage(&request->file->listing, key, index);
  Str second = other < 0 ? first : listing_stage(&request->file->listing, key, other);
  job->has_output = first.length && second.length;
  if (job->has_output)
    text_add_str(&job->child.output.text, second);
  if (job->has_output && other >= 0)
    text_add_str(&job->first_output, first);
  else if (other >= 0)
    job->second_flag = arena_printf(&job->request.arena, "--explore=%" PRId64, other);
  return NULL;
}

Json *handle_show_pipeline(Request *request) {
  if (!request_argument(request, 1))
    return request_expect(request, "arguments", "a URI and a pipeline");
  start_view(request, &SHOW_PIPELINE, LIST_WITH_STAGES);
  return NULL;
}

Json *handle_show_stage(Request *request) {
  const Json *argument = request_argument(request, 1);
  const char *name = cJSON_GetStringValue(argument);
  if (argument && (!name || !*name))
    return request_expect(request, "arguments", "a URI and a stage's name");
  if (name)
    start_view(request, &SHOW_STAGE, arena_printf(&request->arena, "--explore=%s", name));
  else
    start_view(request, &SHOW_ALL, "-emit=mlir-llvm");
  return NULL;
}
