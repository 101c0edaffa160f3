// The command `toy.run`.
#include "driver/tool_messages.h"
#include "jobs/choice.h"
#include "jobs/job.h"
#include "methods.h"
#include "passes/profile.h"
#include "platform/system.h"

// What fits in a status line or a pop-up.
enum { LONGEST_LINE = 100, LONGEST_MESSAGE = 2000 };

// An editor with no plugin drops a command's result, so the output is sent to it as well.
static void show_output(Job *job, Str output, int code) {
  Server *server = job->request.server;
  Arena *arena = &job->request.arena;
  Str text = str_trim(output);
  bool is_short = server->client.shows_documents
                      ? !has_line_end(text) && text.length <= LONGEST_LINE
                      : text.length <= LONGEST_MESSAGE;
  if (!is_short) {
    job_show_text(job, "output.txt", output);
    return;
  }
  const char *message =
      text.length ? arena_string(arena, text)
                  : arena_printf(arena, "%s printed nothing; exit status %d", job->name, code);
  outbox_show(&server->outbox, code ? MESSAGE_ERROR : MESSAGE_INFO, message);
}

static Json *finish_run(Job *job) {
  int code = job_exit_code(job);
  Text *output = &job->child.output.text;
  text_truncate(output, MIN(output->count, job->output_limit));
  if (job->stop_reason) {
    bool is_in_line = output->count && *vec_last(output) != '\n';
    text_printf(output, "%stoy-lsp: %s\n", is_in_line ? "\n" : "", job->stop_reason);
  }
  if (!job->request.server->client.shows_run_output && !job->is_cancelled)
    show_output(job, text_str(output), code);
  if (job->request.error)
    return NULL;
  Json *result = cJSON_CreateObject();
  json_set_integer(result, "exitCode", code);
  json_set(result, "output", json_from_text(text_str(output)));
  return result;
}

// A row has a line's number, its milliseconds, `ms`, its share, and its rate or `-`.
static void take_time(Job *job, OpenFile *file, const char *row) {
  char *rest;
  unsigned long line = strtoul(row, &rest, 10);
  double milliseconds = strtod(rest, &rest);
  if (!line || line > job->source.line_starts.count || strncmp(rest, " ms", 3) != 0)
    return;
  double share = strtod(rest + 3, &rest), rate = *rest == '%' ? strtod(rest + 1, NULL) : 0;
  Text label = {0};
  text_printf(&label, "%.*f ms, %.0f%%", milliseconds < 10 ? 3 : 1, milliseconds, share);
  if (rate > 0)
    text_printf(&label, ", %.*f GFLOP/s", rate < 10 ? 2 : 1, rate);
  notes_add(&file->times, source_line(&job->source, line - 1), text_string(&label));
  text_free(&label);
}

// NULL unless the run's lines are still the file's. After another tool they are its output's.
static OpenFile *file_as_it_ran(const Job *job) {
  OpenFile *file = job_file(job);
  return file && job->has_version && file->version == job->version && !job->tool ? file : NULL;
}

// It is the last error of the output, and may follow a line that the program has not ended.
static void read_fault(Job *job, Diagnostics *out) {
  const char *start = arena_printf(&job->request.arena, "%s:", job->name);
  Str rest = text_str(&job->child.output.text), report = {0};
  while ((rest = str_after(rest, str_find(rest, start))).length) {
    Str from_here = rest;
    ToolMessage message = tool_message_take(&rest);
    report = message.line && str_is(message.kind, "error") ? from_here : report;
  }
  tool_messages_read(out, report, job->name, &job->source);
  const char *code = arena_printf(&out->arena, " [%s]", diagnostic_code_name(CODE_RUN_FAULT));
  VEC_EACH (fault, &out->list) {
    Str message = str_from((*fault)->message);
    message.length = str_find(message, code); // an editor shows the code by itself
    (*fault)->message = arena_string(&out->arena, message);
    (*fault)->code = CODE_RUN_FAULT;
  }
}

// A file that has errors does not run, and they are shown already.
static Json *finish_checked_run(Job *job) {
  OpenFile *file = file_as_it_ran(job);
  if (file && !job->is_stopped && !diagnostics_error_count(&file->unit->diagnostics)) {
    diagnostics_free(&file->faults);
    if (job_exit_code(job))
      read_fault(job, &file->faults);
    file->is_published = false;
  }
  return finish_run(job);
}

static Json *finish_profile(Job *job) {
  OpenFile *file = file_as_it_ran(job);
  if (file) {
    notes_clear(&file->times);
    Str output = text_str(&job->child.output.text);
    output = str_after(output, str_find(output, PROFILE_HEADING));
    for (size_t at = 0; at < output.length; at = line_end_after(output, at) + 1)
      take_time(
          job, file,
          arena_string(&job->request.arena, str_slice(output, at, line_end_after(output, at))));
    refresh_annotations(job->request.server);
  }
  return finish_run(job);
}

static const JobKind RUN = {finish_run, "Running", .is_run = true};
static const JobKind CHECKED_RUN = {finish_checked_run, "Running with checks", .is_run = true};
static const JobKind PROFILE = {finish_profile, "Profiling", .is_run = true};

Json *handle_run(Request *request) {
  const Json *view = request_argument(request, 1);
  view = cJSON_IsObject(view) ? view : NULL;
  PassChoice choice = pass_choice_read(request, view, json_get_string(view, "pipeline"));
  bool profiles = json_is_true(view, "profile");
  bool checks = !profiles && (TOY_WEB_ASSEMBLY || json_is_true(view, "interpret"));
  const JobKind *kind = profiles ? &PROFILE : checks ? &CHECKED_RUN : &RUN;
  Job *job = request->error ? NULL : job_new(request, kind);
  if (!job)
    return NULL;
  job_add_arguments(job, profiles ? "run --profile" : checks ? "run --interpret" : "run");
  job_use_tool(job, choice.tool, choice.consents);
  if (json_get(view, "optimize") ? json_is_true(view, "optimize")
                                 : request->server->settings.optimize)
    job_add_argument(job, "-opt");
  VEC_EACH (each, &choice.flags)
    job_add_argument(job, "%s", *each);
  return NULL;
}
