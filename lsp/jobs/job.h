// Work for a child process, mostly a request that `toyc` answers. It has a copy of the text, so
// typing goes on meanwhile.
#pragma once

#include "jobs/progress.h"
#include "platform/process.h"
#include "request.h"

typedef struct Job Job;
typedef Vec(Json *) Postponed;

typedef struct {
  // Replies, once the child has ended or been stopped. Returns as a Handler does.
  Json *(*finish)(Job *job);
  const char *activity;   // for the progress report; NULL for a job that makes none unasked
  bool finishes_apart;    // in a second child, since the reply can be large; it may only reply
  bool is_run;            // its output has the user's limit, and errors are part of it
  bool starts_tool;       // itself, and not toyc
  Str (*work)(void *job); // in place of any program: what it returns in the child is the output
  void (*end)(Job *job);  // whether it has finished or not; may be NULL
} JobKind;

struct Job {
  const JobKind *kind;
  Request request;     // outlives its message and its file, and so has neither parameters nor file
  Json *id;            // NULL if nobody has asked
  Postponed postponed; // messages to handle again when it has ended
  Progress progress;
  const char *uri, *path;
  const char *name;     // the file's, without its folder
  const char *tool;     // the path of the other compiler's, or NULL
  ConsentList consents; // that it waits for
  bool is_read_by_toyc; // from its path, since we do not have its text
  Language language;
  int64_t version;
  bool has_version;
  Source source;
  Words arguments;
  uint64_t key;          // of all that its stages depend on, but for dialects
  uint64_t dialects_key; // of those, once it has started
  // If this is set, toyc runs once more, with it in place of its first argument.
  const char *second_flag;
  Text first_output; // of those two runs

  Child child;
  bool has_output;   // from the start, so that toyc is not needed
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
// One that replies to nobody.
Job *job_new_unasked(Server *server, const JobKind *kind, const OpenFile *file);
// Of a kind with `work`: starts it now, and not when its turn comes.
void job_start_work(Job *self);
void job_add_argument(Job *self, const char *format, ...) PRINTF_LIKE(2, 3);
// Separated by spaces.
void job_add_arguments(Job *self, const char *words);
// toyc is given the path that the user has seen, so that it does not search again. It may be NULL.
void job_use_tool(Job *self, const char *path, ConsentList consents);
// Has the request handled again once the job has ended.
void job_postpone(Job *self, Request *request);
// Has them handled now.
void job_release_postponed(Job *self);
void job_cancel(Job *self);
// NULL if it is not open, or no longer.
OpenFile *job_file(const Job *self);
// What toyc has said against doing its work, or why it was stopped; NULL if it has succeeded.
const char *job_failure(Job *self);
// As a shell reports it: 128 and the signal's number for a child that was killed.
int job_exit_code(const Job *self);
// Writes `NAME.suffix` into the scratch folder and has the editor open it. Returns its URI, or NULL
// when it has failed the job's request.
const char *job_show_text(Job *self, const char *suffix, Str text);

// The one beside this program comes first, since it is of the same version.
const char *find_toyc(Request *request);

// The one of this kind for a tool, or NULL.
Job *jobs_find(const Server *server, const JobKind *kind, const char *tool);
// Starts, reads and finishes jobs as far as is possible without waiting.
void jobs_advance(Server *server);
void jobs_cancel_all(Server *server);
