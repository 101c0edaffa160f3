#include "jobs/job.h"

#include "jobs/show.h"
#include "methods.h"
#include "platform/clock.h"
#include "wire/uri.h"

#include <errno.h>

// Runs, pass views and gatherings of dialects each have this many children at a time; further jobs
// wait.
enum { MOST_CHILDREN = 4, MOST_JOBS = 256, LARGEST_VIEW = 64 << 20 };

// A reply of up to this size is made at once, and not in a child.
enum { SMALL_OUTPUT = 256 << 10, LONGEST_ERROR = 4000 };

// For a run that is stopped, to write out what it has printed.
enum { GRACE_MICROSECONDS = 2000000 };

static const char CANCELLED[] = "the request was cancelled";

Job *job_new_unasked(Server *server, const JobKind *kind, const OpenFile *file) {
  Job *self = NEW(Job);
  *self = (Job){
      .kind = kind,
      .request.server = server,
      .is_read_by_toyc = file->is_unread,
      .language = file->unit->document->language,
      .version = file->version,
      .has_version = !file->is_from_disk,
      .timeout_seconds = server->settings.timeout_seconds,
      .output_limit = kind->is_run ? (size_t)server->settings.max_output_bytes : LARGEST_VIEW,
  };
  Arena *arena = &self->request.arena;
  self->name = arena_string(arena, str_from(uri_base_name(file->decoded_uri)));
  source_init(&self->source, kind->work ? str_from("") : source_str(unit_source(file->unit)));
  arena_push(arena, &self->arguments, "toyc");
  self->uri = arena_string(arena, str_from(file->uri));
  self->path = arena_string(arena, str_from(file->path));
  vec_push(&server->jobs, self);
  return self;
}

Job *job_new(Request *request, const JobKind *kind) {
  size_t waiting = 0;
  VEC_EACH (job, &request->server->jobs)
    waiting += (*job)->id != NULL;
  if (waiting >= MOST_JOBS) {
    request_fail(request, ERROR_FAILED, "%d runs and pass views are waiting already", MOST_JOBS);
    return NULL;
  }
  if (!request->file->dialects.has_looked)
    dialects_update(request->server, request->file);
  Job *self = job_new_unasked(request->server, kind, request->file);
  self->id = cJSON_Duplicate(request->id, false);
  const char *title = kind->activity ? kind->activity : "Compiling";
  self->progress = progress_begin(request, kind->activity != NULL, title, self->name);
  request->is_deferred = true;
  return self;
}

void job_add_argument(Job *self, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *argument = arena_vprintf(&self->request.arena, format, arguments);
  va_end(arguments);
  arena_push(&self->request.arena, &self->arguments, argument);
}

void job_add_arguments(Job *self, const char *words) {
  for (Str word; (word = str_next_word(&words)).length;)
    job_add_argument(self, "%.*s", STR_ARG(word));
}

void job_use_tool(Job *self, const char *path, ConsentList consents) {
  Arena *arena = &self->request.arena;
  VEC_EACH (consent, &consents)
    arena_push(arena, &self->consents, *consent);
  self->tool = path ? arena_string(arena, str_from(path)) : NULL;
  if (self->kind->starts_tool || (!path && !consents.count))
    return;
  if (path)
    job_add_argument(self, "--tool=%s", path);
  job_add_argument(self, "--timeout=%d", (int)self->timeout_seconds + 1);
}

void job_postpone(Job *self, Request *request) {
  arena_push(&self->request.arena, &self->postponed, cJSON_Duplicate(request->message, true));
  request->is_deferred = true;
}

OpenFile *job_file(const Job *self) {
  return open_files_find(&self->request.server->files, self->uri);
}

const char *job_failure(Job *self) {
  int code = job_exit_code(self);
  if (self->stop_reason || !code)
    return self->stop_reason;
  Str errors = str_trim(text_str(&self->child.errors.text));
  errors.length = MIN(errors.length, LONGEST_ERROR);
  return errors.length ? arena_string(&self->request.arena, errors)
                       : arena_printf(&self->request.arena, "toyc ended with exit status %d", code);
}

Job *jobs_find(const Server *server, const JobKind *kind, const char *tool) {
  VEC_EACH (job, &server->jobs)
    if ((*job)->kind == kind && strcmp((*job)->tool, tool) == 0)
      return *job;
  return NULL;
}

int job_exit_code(const Job *self) {
  // The same however a stopped child has ended, and even if it did so just before we could stop it.
  return self->is_stopped ? PROCESS_KILLED : self->child.status.code;
}

const char *job_show_text(Job *self, const char *suffix, Str text) {
  Server *server = self->request.server;
  Arena *arena = &self->request.arena;
  const char *name = arena_printf(arena, "%s.%s", self->name, suffix);
  const char *path = scratch_write(&server->scratch, arena, name, text);
  if (!path) {
    request_fail(&self->request, ERROR_FAILED, "cannot write a temporary file: %s",
                 strerror(errno));
    return NULL;
  }
  return show_file(server, arena, path);
}

const char *find_toyc(Request *request) {
  Arena *arena = &request->arena;
  const char *beside =
      process_find_in(arena, process_own_folder(arena, request->server->invoked_as), "toyc");
  return beside ? beside : process_find_on_path(arena, "toyc");
}

static void start_toyc(Job *self) {
  if (!child_start_program(&self->child, self->arguments.items, source_str(&self->source),
                           self->kind->is_run, NULL))
    request_fail(&self->request, ERROR_FAILED, "cannot start %s: %s", self->arguments.items[0],
                 strerror(errno));
}

static void start_again(Job *self) {
  self->first_output = self->child.output.text;
  self->child.output.text = (Text){0};
  child_free(&self->child);
  self->arguments.items[1] = self->second_flag;
  self->second_flag = NULL;
  start_toyc(self);
}

// toyc is to see what the editor shows. For the passes of a file that is not open, it reads
// `toy.json` itself; a run of one has only the built-in dialects.
static void pass_dialects(Job *self) {
  const OpenFile *file = job_file(self);
  if (!file && !self->kind->is_run)
    return;
  const char *path = dialects_path_for_toyc(self->request.server, file, &self->request.arena);
  self->dialects_key = file ? open_file_dialects_key(file) : 0;
  if (path)
    job_add_argument(self, "--gathered-dialects=%s", path);
  else
    request_fail(&self->request, ERROR_FAILED, "cannot write a temporary file: %s",
                 strerror(errno));
}

void job_start_work(Job *self) {
  enum { MOST_SECONDS = 600 };
  self->output_limit = SIZE_MAX;
  self->timeout_seconds = MOST_SECONDS;
  self->deadline = clock_microseconds() + MOST_SECONDS * INT64_C(1000000);
  if (!child_start_function(&self->child, self->kind->work, self))
    request_fail(&self->request, ERROR_FAILED, "cannot start a process: %s", strerror(errno));
}

static void start(Job *self) {
  Request *request = &self->request;
  if (self->kind->work) {
    job_start_work(self);
    return;
  }
  if (!self->kind->starts_tool)
    pass_dialects(self);
  if (request->error)
    return;
  if (self->is_read_by_toyc) {
    job_add_argument(self, "%s", self->path);
  } else if (!self->kind->starts_tool) {
    // A run's messages are for people, who know the file by its name.
    job_add_argument(self, "--stdin-name=%s", self->kind->is_run ? self->name : self->path);
    job_add_argument(self, "-x");
    job_add_argument(self, "%s", language_id(self->language));
    job_add_argument(self, "-");
  }
  arena_push(&request->arena, &self->arguments, NULL);
  self->arguments.items[0] = self->kind->starts_tool ? self->tool : find_toyc(request);
  if (self->arguments.items[0])
    start_toyc(self);
  else
    request_fail(request, ERROR_FAILED, "toyc was not found beside toy-lsp or on PATH");
  self->deadline = clock_microseconds() + (int64_t)(self->timeout_seconds * 1e6);
}

// A run holds its latest output in a buffer, so it is first asked to end. Nothing else is of use
// once stopped.
static void stop(Job *self, const char *reason) {
  if (self->is_stopped)
    return;
  self->stop_reason = reason;
  self->is_stopped = true;
  self->deadline = clock_microseconds() + GRACE_MICROSECONDS;
  if (self->kind->is_run)
    child_ask_to_end(&self->child);
  else
    child_kill(&self->child);
}

// Returns whether the child is gone.
static bool watch(Job *self) {
  Child *child = &self->child;
  Arena *arena = &self->request.arena;
  bool has_ended = child_poll(child, self->output_limit);
  bool is_late = !has_ended && clock_microseconds() >= self->deadline;
  if (self->is_stopped) {
    if (is_late)
      child_kill(child);
  } else if (MAX(child->output.text.count, child->errors.text.count) > self->output_limit) {
    stop(self, self->kind->is_run
                   ? arena_printf(arena, "stopped at the limit of %zu bytes of output (%s)",
                                  self->output_limit, "toy.run.maxOutputBytes")
                   : "stopped at the limit of 64 MiB for a pass view");
  } else if (is_late) {
    stop(self, arena_printf(arena, "stopped at the time limit of %g s%s", self->timeout_seconds,
                            self->kind->work ? "" : " (toy.run.timeoutSeconds)"));
  } else if (has_ended && child->status.signal) {
    self->stop_reason =
        arena_printf(arena, "toyc was ended by signal %d (%s)", child->status.signal,
                     process_signal_name(child->status.signal));
  }
  return !child->id;
}

static void reply(Job *self, Outbox *outbox) {
  Json *result = self->request.error ? NULL : self->kind->finish(self);
  if (!self->id)
    cJSON_Delete(result);
  else if (self->is_cancelled)
    outbox_error_with_data(outbox, self->id, ERROR_CANCELLED, CANCELLED, result);
  else if (self->request.error)
    outbox_error(outbox, self->id, self->request.error_code, self->request.error);
  else
    outbox_reply(outbox, self->id, result);
}

static Str print_reply(void *job) {
  Outbox outbox = {0};
  reply(job, &outbox);
  return outbox_unwritten(&outbox);
}

// Returns whether the job is ready to end.
static bool advance(Job *self) {
  if (self->child.id && !watch(self))
    return false;
  if (self->second_flag && !self->is_finishing && !self->stop_reason && !job_exit_code(self)) {
    start_again(self);
    return !self->child.id;
  }
  if (self->is_finishing && (self->stop_reason || job_exit_code(self)))
    request_fail(&self->request, ERROR_FAILED, "cannot prepare the reply: %s",
                 self->stop_reason ? self->stop_reason : text_string(&self->child.errors.text));
  Child finisher;
  if (self->is_finishing || !self->kind->finishes_apart || self->stop_reason ||
      self->child.output.text.count + self->first_output.count <= SMALL_OUTPUT ||
      !child_start_function(&finisher, print_reply, self))
    return true;
  child_free(&self->child);
  self->child = finisher;
  if (self->has_output)
    self->deadline = clock_microseconds() + (int64_t)(self->timeout_seconds * 1e6);
  self->is_finishing = true;
  self->output_limit = SIZE_MAX; // it is in proportion to toyc's
  return false;
}

void job_release_postponed(Job *self) {
  Server *server = self->request.server;
  Postponed waiting = self->postponed;
  self->postponed = (Postponed){0};
  VEC_EACH (message, &waiting) {
    if (self->request.error)
      outbox_error(&server->outbox, json_get(*message, "id"), self->request.error_code,
                   self->request.error);
    else
      server_handle_again(server, *message);
    cJSON_Delete(*message);
  }
}

// Replies, and deletes the job.
static void end_job(Server *server, size_t index) {
  Job *job = server->jobs.items[index];
  vec_splice(&server->jobs, index, 1, NULL, 0);
  child_kill(&job->child);
  progress_end(&job->progress, &server->outbox);
  if (job->is_finishing && !job->request.error)
    outbox_adopt(&server->outbox, &job->child.output.text);
  else
    reply(job, &server->outbox);
  if (job->kind->end)
    job->kind->end(job);
  job_release_postponed(job);
  child_free(&job->child);
  text_free(&job->first_output);
  source_free(&job->source);
  cJSON_Delete(job->id);
  request_free(&job->request);
  free(job);
}

static bool may_start(Job *self) {
  const OpenFile *file = self->kind->work ? NULL : job_file(self);
  bool are_given = !file || !file->dialects.gathering;
  VEC_EACH (each, &self->consents) {
    are_given &= (*each)->state == CONSENT_GIVEN;
    if ((*each)->state == CONSENT_REFUSED)
      request_fail(&self->request, ERROR_FAILED, "%s was not allowed to start", (*each)->command);
  }
  return are_given;
}

void jobs_advance(Server *server) {
  // Jobs start in order, so the running ones of a sort are counted before any that waits.
  size_t children[3] = {0};
  for (size_t i = 0; i < server->jobs.count;) {
    Job *job = server->jobs.items[i];
    size_t *count = &children[job->kind->work ? 2 : job->kind->is_run];
    if (!job->child.id && !job->has_output && may_start(job) && *count < MOST_CHILDREN)
      start(job);
    if (job->request.error || ((job->child.id || job->has_output) && advance(job))) {
      bool was_awaited = job->kind->work;
      end_job(server, i);
      if (was_awaited) {
        i = 0;
        memset(children, 0, sizeof children);
      }
    } else {
      *count += job->child.id != 0;
      i++;
    }
  }
}

static void cancel(Server *server, size_t index) {
  request_fail(&server->jobs.items[index]->request, ERROR_CANCELLED, "%s", CANCELLED);
  end_job(server, index);
}

// A run that has started replies when it has ended, with what it had printed.
static void stop_or_cancel(Server *server, size_t index) {
  Job *job = server->jobs.items[index];
  if (job->kind->is_run && job->child.id)
    stop(job, "stopped on request");
  else
    cancel(server, index);
}

void job_cancel(Job *self) {
  Server *server = self->request.server;
  size_t index = 0;
  while (server->jobs.items[index] != self)
    index++;
  cancel(server, index);
}

void jobs_cancel_all(Server *server) {
  while (server->jobs.count)
    cancel(server, 0);
}

Json *handle_cancel_request(Request *request) {
  Server *server = request->server;
  for (size_t i = server->jobs.count; i--;)
    if (cJSON_Compare(server->jobs.items[i]->id, json_get(request->params, "id"), true)) {
      server->jobs.items[i]->is_cancelled = true;
      stop_or_cancel(server, i);
    }
  return NULL;
}

// This is the user's doing, and the client still waits for the result.
Json *handle_cancel_progress(Request *request) {
  Server *server = request->server;
  const Json *token = json_get(request->params, "token");
  for (size_t i = server->jobs.count; i--;)
    if (cJSON_Compare(server->jobs.items[i]->progress.token, token, true))
      stop_or_cancel(server, i);
  return NULL;
}
