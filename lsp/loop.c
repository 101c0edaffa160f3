#include "loop.h"

#include "jobs/job.h"
#include "platform/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/signalfd.h>
#include <unistd.h>

enum {
  READ_BYTES = 64 << 10,
  MOST_WAITING_BYTES = 16 << 20, // of messages in the inbox; with more, the client has to wait
  CLIENT_CHECK_MILLISECONDS = 1000,
  FAREWELL_MILLISECONDS = 2000, // for a client that has said all, to read our last replies
};

enum { POLL_INPUT, POLL_OUTPUT, POLL_SIGNALS };

typedef struct {
  Server *server;
  int signals;
  Vec(struct pollfd) polled;
  int64_t last_write; // or the end of the input, if that is later
  bool input_has_ended, must_stop;
} Loop;

static int64_t milliseconds(void) {
  return clock_microseconds() / 1000;
}

// As events of the loop, signals cannot come between starting a child and recording it.
static int open_signals(void) {
  static const int WATCHED[] = {SIGCHLD, SIGTERM, SIGINT, SIGHUP};
  sigset_t set;
  sigemptyset(&set);
  for (size_t i = 0; i < COUNT_OF(WATCHED); i++)
    sigaddset(&set, WATCHED[i]);
  signal(SIGPIPE, SIG_IGN);
  signal(SIGCHLD, SIG_DFL);
  int descriptor = signalfd(-1, &set, SFD_NONBLOCK | SFD_CLOEXEC);
  if (descriptor >= 0)
    sigprocmask(SIG_BLOCK, &set, NULL);
  return descriptor;
}

static void read_signals(Loop *self) {
  struct signalfd_siginfo info;
  while (read(self->signals, &info, sizeof info) == sizeof info)
    self->must_stop |= info.ssi_signo != SIGCHLD;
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
  ssize_t count;
  do {
    count = read(STDIN_FILENO, bytes, sizeof bytes);
    if (count > 0)
      inbox_add(&self->server->inbox, (Str){bytes, (size_t)count});
    else if (count == 0 || (errno != EAGAIN && errno != EINTR))
      end_input(self);
  } while (count == sizeof bytes && has_room(self));
}

static void write_output(Loop *self) {
  Outbox *outbox = &self->server->outbox;
  Str bytes = outbox_unwritten(outbox);
  if (!bytes.length)
    return;
  ssize_t count = write(STDOUT_FILENO, bytes.data, bytes.length);
  if (count > 0) {
    outbox_advance(outbox, (size_t)count);
    self->last_write = milliseconds();
  } else if (errno != EAGAIN && errno != EINTR) {
    self->must_stop = true;
  }
}

static void watch(Loop *self, int descriptor, short events) {
  vec_push(&self->polled, (struct pollfd){.fd = descriptor, .events = events});
}

// Returns how many milliseconds the poll may take.
static int prepare_poll(Loop *self) {
  const Server *server = self->server;
  self->polled.count = 0;
  // With no events asked for, poll still reports that the other end has closed.
  watch(self, self->input_has_ended ? -1 : STDIN_FILENO, has_room(self) ? POLLIN : 0);
  watch(self, STDOUT_FILENO, outbox_unwritten(&server->outbox).length ? POLLOUT : 0);
  watch(self, self->signals, POLLIN);
  bool is_timed = server->client.process_id || self->input_has_ended;
  int64_t timeout = is_timed ? CLIENT_CHECK_MILLISECONDS : INT32_MAX;
  VEC_EACH (job, &server->jobs) {
    if (!(*job)->child.pid)
      continue;
    watch(self, (*job)->child.output.descriptor, POLLIN);
    watch(self, (*job)->child.errors.descriptor, POLLIN);
    timeout = MIN(timeout, (*job)->deadline / 1000 + 1 - milliseconds());
  }
  return server_has_work(server) ? 0 : (int)MAX(timeout, 0);
}

static void wait_for_events(Loop *self) {
  int timeout = prepare_poll(self);
  int ready = poll(self->polled.items, self->polled.count, timeout);
  const struct pollfd *polled = self->polled.items;
  if (polled[POLL_INPUT].revents)
    read_input(self);
  if (polled[POLL_SIGNALS].revents)
    read_signals(self);
  if (polled[POLL_OUTPUT].revents & (POLLERR | POLLHUP | POLLNVAL) &&
      !server_has_work(self->server))
    self->must_stop = true;
  if (ready == 0 && timeout > 0 && client_has_ended(&self->server->client))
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

int loop_run(Server *server) {
  int input_flags = fcntl(STDIN_FILENO, F_GETFL), output_flags = fcntl(STDOUT_FILENO, F_GETFL);
  if (input_flags < 0 || output_flags < 0)
    return EXIT_FAILURE;
  fcntl(STDIN_FILENO, F_SETFL, input_flags | O_NONBLOCK);
  fcntl(STDOUT_FILENO, F_SETFL, output_flags | O_NONBLOCK);

  Loop loop = {.server = server, .signals = open_signals()};
  while (!is_finished(&loop)) {
    wait_for_events(&loop);
    server_step(server);
    jobs_advance(server);
    write_output(&loop);
  }

  // A terminal shares these flags with the shell.
  fcntl(STDIN_FILENO, F_SETFL, input_flags);
  fcntl(STDOUT_FILENO, F_SETFL, output_flags);
  close(loop.signals);
  vec_free(&loop.polled);
  return server->state == SERVER_SHUT_DOWN ? EXIT_SUCCESS : EXIT_FAILURE;
}
