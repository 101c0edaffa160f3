#include "loop.h"

#include "jobs/job.h"
#include "methods.h"
#include "platform/clock.h"
#include "platform/events.h"

enum {
  READ_BYTES = 64 << 10,
  MOST_WAITING_BYTES = 16 << 20, // of messages in the inbox; with more, the client has to wait
  CLIENT_CHECK_MILLISECONDS = 1000,
  FAREWELL_MILLISECONDS = 2000, // for a client that has said all, to read our last replies
};

typedef struct {
  Server *server;
  Events *events;
  Awaited awaited;
  int64_t last_write; // or the end of the input, if that is later
  bool input_has_ended, must_stop;
} Loop;

static int64_t milliseconds(void) {
  return clock_microseconds() / 1000;
}

static void end_input(Loop *self) {
  self->input_has_ended = true;
  self->last_write = milliseconds();
}

static bool has_room(const Loop *self) {
  return self->server->inbox.waiting_bytes < MOST_WAITING_BYTES;
}

// Takes all that is there, so that every waiting edit is applied before the next analysis.
static void read_input(Loop *self) {
  char bytes[READ_BYTES];
  Transfer transfer;
  do {
    transfer = events_read_input(bytes, sizeof bytes);
    if (transfer.count)
      inbox_add(&self->server->inbox, (Str){bytes, transfer.count});
    else if (transfer.has_ended)
      end_input(self);
  } while (transfer.count == sizeof bytes && has_room(self));
}

static void write_output(Loop *self) {
  Outbox *outbox = &self->server->outbox;
  Transfer transfer = events_write_output(outbox_unwritten(outbox));
  if (transfer.count) {
    outbox_advance(outbox, transfer.count);
    self->last_write = milliseconds();
  }
  self->must_stop |= transfer.has_ended;
}

static Awaited prepare_wait(Loop *self) {
  const Server *server = self->server;
  bool is_timed = server->client.process_id || self->input_has_ended;
  int64_t timeout = is_timed ? CLIENT_CHECK_MILLISECONDS : INT32_MAX;
  timeout = MIN(timeout, watch_next_moment(server) / 1000 + 1 - milliseconds());
  VEC_EACH (job, &server->jobs) {
    if (!(*job)->child.id)
      continue;
    events_watch(self->events, &(*job)->child);
    timeout = MIN(timeout, (*job)->deadline / 1000 + 1 - milliseconds());
  }
  return (Awaited){
      .input = !self->input_has_ended && has_room(self),
      .end_of_input = !self->input_has_ended,
      .output = outbox_unwritten(&server->outbox).length > 0,
      .milliseconds = server_has_work(server) ? 0 : (int)MAX(timeout, 0),
  };
}

static void take_events(Loop *self, Happened happened) {
  if (happened.has_input)
    read_input(self);
  bool was_idle = happened.has_timed_out && self->awaited.milliseconds > 0;
  if (happened.must_end || (happened.output_has_closed && !server_has_work(self->server)) ||
      (was_idle && client_has_ended(&self->server->client)))
    self->must_stop = true;
}

static bool is_finished(Loop *self) {
  Server *server = self->server;
  if (server->must_exit && !self->input_has_ended)
    end_input(self);
  if (self->must_stop || !self->input_has_ended || server_has_work(server))
    return self->must_stop;
  if (!server->inbox.first || server->must_exit)
    jobs_cancel_all(server);
  return !outbox_unwritten(&server->outbox).length ||
         milliseconds() - self->last_write > FAREWELL_MILLISECONDS;
}

static _Noreturn void end(Loop *self) {
  int status = self->server->state == SERVER_SHUT_DOWN ? EXIT_SUCCESS : EXIT_FAILURE;
  if (self->events)
    events_delete(self->events);
  server_delete(self->server);
  exit(status);
}

static Awaited turn(void *data, Happened happened) {
  Loop *self = data;
  take_events(self, happened);
  server_step(self->server);
  watch_advance(self->server);
  jobs_advance(self->server);
  write_output(self);
  if (is_finished(self))
    end(self);
  self->awaited = prepare_wait(self);
  return self->awaited;
}

void loop_run(Server *server) {
  Loop loop = {.server = server, .events = events_new()};
  if (!loop.events)
    end(&loop);
  events_serve(loop.events, turn, &loop);
}
