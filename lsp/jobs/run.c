// The command `toy.run`.
#include "jobs/job.h"
#include "methods.h"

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

static const JobKind RUN = {finish_run, "Running", .is_run = true};

Json *handle_run(Request *request) {
  Job *job = job_new(request, &RUN);
  if (!job)
    return NULL;
  job_add_argument(job, "run");
  if (request->server->settings.optimize)
    job_add_argument(job, "-opt");
  return NULL;
}
