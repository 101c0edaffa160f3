// A request that `toyc` answers. It works on a copy of the text, so typing goes on meanwhile.
#pragma once

#include "jobs/progress.h"
#include "platform/process.h"
#include "request.h"

typedef struct Job Job;

typedef struct {
  // Replies, once the child has ended or been stopped. Returns as a Handler does.
  Json *(*finish)(Job *job);
  const char *activity; // for the progress report; NULL for a job that makes none unasked
  bool finishes_apart;  // in a second child, since the reply can be large; it may only reply
  bool is_run;          // its output has the user's limit, and errors are part of it
} JobKind;

struct Job {
  const JobKind *kind;
  Request request; // outlives its message and its file, and so has neither parameters nor file
  Json *id;
  Progress progress;
  const char *name;       // the file's, without its folder
  const char *path;       // if set, toyc is told this in place of the name
  const Consent *consent; // if set, the job waits for it
  Language language;
  int64_t version;
  bool has_version;
  Source source;
  Vec(const char *) arguments;
  // If this is set, toyc runs once more, with it in place of its first argument.
  const char *second_flag;
  Text first_output; // of those two runs

  Child child;
  bool is_finishing; // the child is that second one
  double timeout_seconds;
  size_t output_limit;
  int64_t deadline;
  const char *stop_reason; // set when it did not end by itself
  bool is_stopped;         // by us, though it may have until the deadline to end
  bool is_cancelled;       // the client no longer waits for a result
};

// Queues a job for the request's file, to which the caller adds toyc's arguments. NULL when it has
// failed the request.
Job *job_new(Request *request, const JobKind *kind);
void job_add_argument(Job *self, const char *format, ...) PRINTF_LIKE(2, 3);
// As a shell reports it: 128 and the signal's number for a child that was killed.
int job_exit_code(const Job *self);
// Writes `NAME.suffix` into the scratch folder and has the editor open it. Returns its URI, or NULL
// when it has failed the job's request.
const char *job_show_text(Job *self, const char *suffix, Str text);

// Starts, reads and finishes jobs as far as is possible without waiting.
void jobs_advance(Server *server);
void jobs_cancel_all(Server *server);
