// Pass views: `toy/passes`, `toy/stage` and the command `toy.showStage`, on `toyc --explore`.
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
static Json *read_answer(Job *job, const char *member, cJSON_bool (*has_type)(const Json *)) {
  if (!has_succeeded(job))
    return NULL;
  Text *output = &job->child.output.text;
  Json *answer = output->count ? json_parse(output->items, output->count) : NULL;
  if (has_type(json_get(answer, member))) {
    json_set_integer(answer, "version", job->version);
    return answer;
  }
  cJSON_Delete(answer);
  return request_fail(&job->request, ERROR_FAILED,
                      "cannot read the answer of %s; is it of the same version as toy-lsp?",
                      job->arguments.items[0]);
}

static Json *finish_passes(Job *job) {
  return read_answer(job, "stages", cJSON_IsArray);
}

// From `[line, start, end]` in bytes to `{line, range}`.
static Json *convert_origins(const Job *job, const Json *origins) {
  Positions positions = {.source = &job->source, .encoding = job->request.server->client.encoding};
  Text text = {0};
  text_add(&text, "[");
  EACH_JSON (origin, origins) {
    size_t numbers[3] = {0}, count = 0;
    EACH_JSON (number, origin)
      if (count < COUNT_OF(numbers))
        numbers[count++] = (size_t)MAX(number->valueint, 0);
    text_add(&text, text.count > 1 ? ",{\"line\":" : "{\"line\":");
    text_add_integer(&text, (int64_t)numbers[0]);
    text_add(&text, ",\"range\":");
    print_span(&text, positions_locate(&positions, numbers[1]),
               positions_locate(&positions, numbers[2]));
    text_add(&text, "}");
  }
  text_add(&text, "]");
  positions_reset(&positions);
  return json_from_printed(&text);
}

static Json *finish_stage(Job *job) {
  Json *answer = read_answer(job, "text", cJSON_IsString);
  if (!answer)
    return NULL;
  Json *origins = cJSON_DetachItemFromObjectCaseSensitive(answer, "origins");
  json_set(answer, "origins", convert_origins(job, origins));
  cJSON_Delete(origins);
  return answer;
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
  Json *answer = read_answer(job, "text", cJSON_IsString);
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

static const JobKind PASSES = {.finish = finish_passes};
static const JobKind STAGE = {.finish = finish_stage, .finishes_apart = true};
static const JobKind SHOW_STAGE = {.finish = finish_show_stage, .activity = "Compiling"};
static const JobKind SHOW_ALL = {.finish = finish_show_all, .activity = "Compiling"};

static void start_view(Request *request, const JobKind *kind, const char *flag) {
  const Json *optimize = json_get(request->params, "optimize");
  const Json *pipeline = json_get(request->params, "pipeline");
  if (optimize && !cJSON_IsBool(optimize))
    request_expect(request, "optimize", "true or false");
  if (pipeline && !cJSON_IsString(pipeline))
    request_expect(request, "pipeline", "a string such as \"inline,canonicalize\"");
  Job *job = request->error ? NULL : job_new(request, kind);
  if (!job)
    return;
  job_add_argument(job, "%s", flag);
  if (kind == &SHOW_ALL)
    job_add_argument(job, "--mlir-print-ir-after-change");
  if (optimize ? cJSON_IsTrue(optimize) : request->server->settings.optimize)
    job_add_argument(job, "-opt");
  if (pipeline && *pipeline->valuestring)
    job_add_argument(job, "--pass-pipeline=%s", pipeline->valuestring);
}

Json *handle_passes(Request *request) {
  start_view(request, &PASSES, "--explore");
  return NULL;
}

Json *handle_stage(Request *request) {
  int64_t index;
  if (!json_get_integer(request->params, "index", &index) || index < 0)
    return request_expect(request, "index", "a stage's number");
  start_view(request, &STAGE, arena_printf(&request->arena, "--explore=%" PRId64, index));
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
