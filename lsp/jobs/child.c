#include "jobs/child.h"

#include "platform/file.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { NICENESS = 5, LARGEST_PIPE = 1 << 20 };

static void close_descriptor(int *descriptor) {
  int cause = errno;
  if (*descriptor >= 0)
    close(*descriptor);
  *descriptor = -1;
  errno = cause;
}

// A file in memory: nothing to feed while the child reads, and nothing to remove afterwards.
static int open_input(Str text) {
  int descriptor = memfd_create("source", MFD_CLOEXEC);
  if (descriptor >= 0 && (!file_write_all(descriptor, text) || lseek(descriptor, 0, SEEK_SET) != 0))
    close_descriptor(&descriptor);
  return descriptor;
}

// Returns the end that the child writes to.
static int open_capture(Capture *capture) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0)
    return -1;
  fcntl(ends[0], F_SETFL, O_NONBLOCK);
  capture->descriptor = ends[0];
  return ends[1];
}

static void enter_child(const int streams[3], pid_t server) {
  prctl(PR_SET_PDEATHSIG, SIGKILL); // for when the server is killed and cannot clean up
  if (getppid() != server)
    _exit(EXIT_FAILURE);
  setpgid(0, 0);
  setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + NICENESS); // typing comes first
  setrlimit(RLIMIT_CORE, &(struct rlimit){0});
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
  signal(SIGPIPE, SIG_DFL);
  for (int i = 0; i < 3; i++)
    dup2(streams[i], i);
}

bool child_start(Child *self, ChildMain *run, void *data, Str input, bool joins_errors) {
  *self = (Child){.output.descriptor = -1, .errors.descriptor = -1};
  int streams[3] = {open_input(input), open_capture(&self->output)};
  streams[2] = joins_errors ? fcntl(streams[1], F_DUPFD_CLOEXEC, 3) : open_capture(&self->errors);
  pid_t server = getpid();
  pid_t pid = streams[0] >= 0 && streams[1] >= 0 && streams[2] >= 0 ? fork() : -1;
  if (pid == 0) {
    enter_child(streams, server);
    _exit(run(data));
  }
  for (int i = 0; i < 3; i++)
    close_descriptor(&streams[i]);
  if (pid < 0) {
    close_descriptor(&self->output.descriptor);
    close_descriptor(&self->errors.descriptor);
    return false;
  }
  setpgid(pid, pid); // here too, since a kill may come before the child has run
  self->pid = pid;
  return true;
}

// Takes at most a pipe's worth, so that a fast child does not keep the loop from the client.
static void capture_read(Capture *self, size_t limit) {
  if (self->descriptor < 0)
    return;
  size_t pause = MIN(limit, self->text.count + LARGEST_PIPE);
  bool is_open = file_read_all(self->descriptor, pause, &self->text) ? self->text.count > pause
                                                                     : errno == EAGAIN;
  if (!is_open)
    close_descriptor(&self->descriptor);
}

bool child_poll(Child *self, size_t limit) {
  // Left a zombie for now, it keeps its group's number from being given to another process.
  siginfo_t exit = {0};
  waitid(P_PID, (id_t)self->pid, &exit, WEXITED | WNOHANG | WNOWAIT);
  capture_read(&self->output, limit);
  capture_read(&self->errors, limit);
  if (exit.si_pid)
    child_kill(self);
  return !self->pid;
}

void child_kill(Child *self) {
  if (!self->pid)
    return;
  kill(-self->pid, SIGKILL);
  while (waitpid(self->pid, &self->status, 0) < 0 && errno == EINTR)
    continue;
  self->pid = 0;
  close_descriptor(&self->output.descriptor);
  close_descriptor(&self->errors.descriptor);
}

void child_free(Child *self) {
  child_kill(self);
  text_free(&self->output.text);
  text_free(&self->errors.text);
}
