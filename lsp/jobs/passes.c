// Pass views: `toy/passes`, `toy/stage` and their commands, on `toyc --explore`.
#include "ide/align.h"
#include "jobs/choice.h"
#include "jobs/job.h"
#include "methods.h"

#include <inttypes.h>

enum { WRONG_USAGE = 2, LONGEST_ERROR = 4000 };

// Fails the request unless toyc has done its work.
static bool has_succeeded(Job *job) {
  int code = job_exit_code(job);
  Str errors = str_trim(text_str(&job->child.errors.text));
  errors.length = MIN(errors.length, LONGEST_ERROR);
  if (job->stop_reason)
    request_fail(&job->request, ERROR_FAILED, "%s", job->stop_reason);
  else if (code && errors.length)
    request_fail(&job->request, code == WRONG_USAGE ? ERROR_INVALID_PARAMS : ERROR_FAILED, "%.*s",
                 STR_ARG(errors));
  else if (code)
    request_fail(&job->request, ERROR_FAILED, "toyc ended with exit status %d", code);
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
  return read_answer(job, &job->child.output.text, "stages", cJSON_IsArray);
}

// toyc gives each as `[line, start, end]`, in bytes. They live as long as the job.
static Origins read_origins(Job *job, const Json *stage) {
  Origins origins = {0};
  EACH_JSON (origin, json_get(stage, "origins")) {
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

static void replace_member(Json *object, const char *key, Json *value) {
  cJSON_DeleteItemFromObjectCaseSensitive(object, key);
  json_set(object, key, value);
}

// The result of `toy/stage`, with the names of `other` unless that is NULL.
static Json *stage_result(Job *job, Text *output, const Json *other) {
  Json *answer = read_answer(job, output, "text", cJSON_IsString);
  if (!answer)
    return NULL;
  Origins origins = read_origins(job, answer);
  if (is_mlir(answer) && is_mlir(other)) {
    Text text = {0};
    align_names(&text, (StageText){str_from(json_get_string(answer, "text")), origins},
                (StageText){str_from(json_get_string(other, "text")), read_origins(job, other)});
    replace_member(answer, "text", cJSON_CreateString(text_string(&text)));
    text_free(&text);
  }
  replace_member(answer, "origins", json_from_origins(job, origins));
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

static Json *finish_show_result(Job *job) {
  return has_succeeded(job) ? show_text(job, "result.mlir", text_str(&job->child.output.text))
                            : NULL;
}

static const JobKind PASSES = {.finish = finish_passes};
static const JobKind STAGE = {.finish = finish_stage, .finishes_apart = true};
static const JobKind ALIGNED_STAGE = {.finish = finish_aligned_stage, .finishes_apart = true};
static const JobKind SHOW_STAGE = {.finish = finish_show_stage, .activity = "Compiling"};
static const JobKind SHOW_ALL = {.finish = finish_show_all, .activity = "Compiling"};

static const JobKind SHOW_RESULT = {.finish = finish_show_result, .activity = "Compiling"};

// NULL when it has failed the request.
static Job *start_view(Request *request, const JobKind *kind, const char *flag) {
  const Json *optimize = json_get(request->params, "optimize");
  const Json *pipeline =
      kind == &SHOW_RESULT ? request_argument(request, 1) : json_get(request->params, "pipeline");
  if (optimize && !cJSON_IsBool(optimize))
    request_expect(request, "optimize", "true or false");
  if (pipeline && !cJSON_IsString(pipeline))
    request_expect(request, "pipeline", "a string such as \"inline,canonicalize\"");
  PassChoice choice =
      request->error ? (PassChoice){0} : pass_choice_read(request, cJSON_GetStringValue(pipeline));
  Job *job = request->error ? NULL : job_new(request, kind);
  if (!job)
    return NULL;
  job->consent = choice.consent;
  job->path = choice.path ? arena_string(&job->request.arena, str_from(choice.path)) : NULL;
  job_add_argument(job, "%s", flag);
  if (kind == &SHOW_ALL)
    job_add_argument(job, "--mlir-print-ir-after-change");
  if (kind != &SHOW_RESULT &&
      (optimize ? cJSON_IsTrue(optimize) : request->server->settings.optimize))
    job_add_argument(job, "-opt");
  VEC_EACH (each, &choice.flags)
    job_add_argument(job, "%s", *each);
  return job;
}

Json *handle_passes(Request *request) {
  start_view(request, &PASSES, "--explore");
  return NULL;
}

// toyc's flag for the stage that a parameter names. NULL when it has failed the request.
static const char *stage_flag(Request *request, const char *parameter) {
  int64_t index;
  if (json_get_integer(request->params, parameter, &index) && index >= 0)
    return arena_printf(&request->arena, "--explore=%" PRId64, index);
  request_expect(request, parameter, "a stage's number");
  return NULL;
}

Json *handle_stage(Request *request) {
  const char *flag = stage_flag(request, "index");
  const char *other =
      json_get(request->params, "alignedWith") ? stage_flag(request, "alignedWith") : NULL;
  Job *job = start_view(request, other ? &ALIGNED_STAGE : &STAGE, flag);
  if (job && other)
    job->second_flag = arena_string(&job->request.arena, str_from(other));
  return NULL;
}

Json *handle_show_pipeline(Request *request) {
  if (!request_argument(request, 1))
    return request_expect(request, "arguments", "a URI and a pipeline");
  start_view(request, &SHOW_RESULT, "-emit=mlir");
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
