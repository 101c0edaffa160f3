#include "platform/events.h"

#include "platform/posix/descriptor.h"
#include "platform/system.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <unistd.h>

#if TOY_LINUX_CALLS
#include <sys/signalfd.h>
#endif

enum { POLL_INPUT, POLL_OUTPUT, POLL_SIGNALS, POLL_CHILDREN };

struct Events {
  int input_flags, output_flags;
  int signals; // a descriptor: as events, they cannot come between a fork and our note of it
  Vec(struct pollfd) polled;
};

static const int INTERRUPTIONS[] = {SIGTERM, SIGINT, SIGHUP};

#if TOY_LINUX_CALLS

static int open_signals(void) {
  sigset_t set;
  sigemptyset(&set);
  sigaddset(&set, SIGCHLD);
  for (size_t i = 0; i < COUNT_OF(INTERRUPTIONS); i++)
    sigaddset(&set, INTERRUPTIONS[i]);
  signal(SIGCHLD, SIG_DFL); // while it is ignored, children leave no status
  int descriptor = signalfd(-1, &set, SFD_NONBLOCK | SFD_CLOEXEC);
  if (descriptor >= 0)
    sigprocmask(SIG_BLOCK, &set, NULL);
  return descriptor;
}

// 0 when none is waiting.
static int next_signal(int descriptor) {
  struct signalfd_siginfo info;
  return read(descriptor, &info, sizeof info) == sizeof info ? (int)info.ssi_signo : 0;
}

static void close_signals(int descriptor) {
  close(descriptor);
}

#else

// A global, since a signal's handler has no argument that could hold it. It is the end of the pipe
// to which the handler writes each signal's number, for the wait to read.
static volatile sig_atomic_t signal_pipe = -1;

static void note_signal(int number) {
  int cause = errno;
  unsigned char byte = (unsigned char)number;
  while (write(signal_pipe, &byte, 1) < 0 && errno == EINTR)
    continue;
  errno = cause;
}

static void handle_signal(int number) {
  struct sigaction action = {.sa_handler = note_signal, .sa_flags = SA_RESTART};
  sigemptyset(&action.sa_mask);
  sigaction(number, &action, NULL);
  sigset_t set; // whoever started us may have blocked it
  sigemptyset(&set);
  sigaddset(&set, number);
  sigprocmask(SIG_UNBLOCK, &set, NULL);
}

static int open_signals(void) {
  int ends[2];
  if (!descriptor_open_pipe(ends))
    return -1;
  descriptor_stop_blocking(ends[READING_END]);
  descriptor_stop_blocking(ends[WRITING_END]);
  signal_pipe = ends[WRITING_END];
  handle_signal(SIGCHLD);
  for (size_t i = 0; i < COUNT_OF(INTERRUPTIONS); i++)
    handle_signal(INTERRUPTIONS[i]);
  return ends[READING_END];
}

// 0 when none is waiting.
static int next_signal(int descriptor) {
  unsigned char byte;
  return read(descriptor, &byte, 1) == 1 ? byte : 0;
}

static void close_signals(int descriptor) {
  int writing_end = signal_pipe;
  signal_pipe = -1;
  close(writing_end);
  close(descriptor);
}

#endif

Events *events_new(void) {
  int input_flags = fcntl(STDIN_FILENO, F_GETFL), output_flags = fcntl(STDOUT_FILENO, F_GETFL);
  if (input_flags < 0 || output_flags < 0)
    return NULL;
  // Otherwise the next descriptor that we open would pass for standard error.
  if (fcntl(STDERR_FILENO, F_GETFL) < 0 && open("/dev/null", O_WRONLY) < 0)
    return NULL;
  int signals = open_signals();
  if (signals < 0)
    return NULL;
  signal(SIGPIPE, SIG_IGN);
  signal(SIGXFSZ, SIG_IGN);
  descriptor_stop_blocking(STDIN_FILENO);
  descriptor_stop_blocking(STDOUT_FILENO);
  Events *self = NEW(Events);
  *self = (Events){input_flags, output_flags, .signals = signals};
  for (int i = 0; i < POLL_CHILDREN; i++)
    vec_push(&self->polled, (struct pollfd){.fd = -1});
  return self;
}

void events_delete(Events *self) {
  // A terminal shares these flags with the shell.
  fcntl(STDIN_FILENO, F_SETFL, self->input_flags);
  fcntl(STDOUT_FILENO, F_SETFL, self->output_flags);
  close_signals(self->signals);
  vec_free(&self->polled);
  free(self);
}

void events_watch(Events *self, const Child *child) {
  vec_push(&self->polled, (struct pollfd){.fd = child->output.descriptor, .events = POLLIN});
  vec_push(&self->polled, (struct pollfd){.fd = child->errors.descriptor, .events = POLLIN});
}

static Happened wait_for(Events *self, Awaited awaited) {
  // With no events asked for, poll still reports that the other end has closed.
  struct pollfd *polled = self->polled.items;
  polled[POLL_INPUT] =
      (struct pollfd){.fd = awaited.input || awaited.end_of_input ? STDIN_FILENO : -1,
                      .events = awaited.input ? POLLIN : 0};
  polled[POLL_OUTPUT] =
      (struct pollfd){.fd = STDOUT_FILENO, .events = awaited.output ? POLLOUT : 0};
  polled[POLL_SIGNALS] = (struct pollfd){.fd = self->signals, .events = POLLIN};
  int ready = poll(polled, (nfds_t)self->polled.count, awaited.milliseconds);
  self->polled.count = POLL_CHILDREN;

  Happened happened = {
      .has_input = polled[POLL_INPUT].revents != 0,
      .output_has_closed = (polled[POLL_OUTPUT].revents & (POLLERR | POLLHUP | POLLNVAL)) != 0,
      .has_timed_out = ready == 0,
  };
  for (int number; polled[POLL_SIGNALS].revents && (number = next_signal(self->signals));)
    happened.must_end |= number != SIGCHLD;
  return happened;
}

void events_serve(Events *self, Turn *turn, void *data) {
  for (Happened happened = {0};;)
    happened = wait_for(self, turn(data, happened));
}

// `chosen` has a bit for each of INTERRUPTIONS. Returns the bits of those that were not blocked.
static unsigned mask_interruptions(int how, unsigned chosen) {
  sigset_t set, before;
  sigemptyset(&set);
  for (size_t i = 0; i < COUNT_OF(INTERRUPTIONS); i++)
    if (chosen & 1u << i)
      sigaddset(&set, INTERRUPTIONS[i]);
  sigprocmask(how, &set, &before);
  unsigned unblocked = 0;
  for (size_t i = 0; i < COUNT_OF(INTERRUPTIONS); i++)
    if (!sigismember(&before, INTERRUPTIONS[i]))
      unblocked |= 1u << i;
  return unblocked;
}

unsigned interruptions_hold(void) {
  return mask_interruptions(SIG_BLOCK, ~0u);
}

void interruptions_release(unsigned held) {
  mask_interruptions(SIG_UNBLOCK, held);
}
