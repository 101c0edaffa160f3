#include "platform/process.h"

#include "platform/clock.h"
#include "platform/file.h"
#include "platform/folder.h"
#include "platform/posix/descriptor.h"
#include "platform/system.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#if TOY_LINUX_CALLS

#include <sys/prctl.h>
#else
extern char **environ; // NOLINT(readability-redundant-declaration): in no header of POSIX's
#endif

enum { NICENESS = 5, LARGEST_PIPE = 1 << 20, CANNOT_EXECUTE = 127, GUARD_MILLISECONDS = 100 };

bool process_has_ended(int id) {
  return kill(id, 0) != 0 && errno == ESRCH;
}

bool process_is_program(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0;
}

const char *process_own_path(Arena *arena, const char *invoked_as) {
  const char *path = TOY_LINUX_CALLS ? folder_real_path(arena, "/proc/self/exe") : NULL;
  // Linux needs this too, once an upgrade has replaced the executable.
  if (path || !invoked_as)
    return path;
  const char *own = strchr(invoked_as, '/') ? invoked_as : process_find_on_path(arena, invoked_as);
  return own ? folder_real_path(arena, own) : NULL;
}

static ProcessStatus wait_for(pid_t id) {
  int status = 0;
  while (waitpid(id, &status, 0) < 0 && errno == EINTR)
    continue;
  if (WIFSIGNALED(status))
    return (ProcessStatus){128 + WTERMSIG(status), WTERMSIG(status)};
  return (ProcessStatus){.code = WEXITSTATUS(status)};
}

bool process_run(const char *const *arguments, ProcessStatus *status) {
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
  pid_t id;
  int cause = posix_spawnp(&id, arguments[0], NULL, &attributes, (char *const *)arguments, environ);
  posix_spawnattr_destroy(&attributes);
  if (!cause)
    *status = wait_for(id);
  errno = cause;
  return !cause;
}

// A file rather than a pipe, so that there is nothing to feed while the child reads.
static int open_input(Str text) {
  int descriptor = descriptor_open_nameless();
  if (descriptor >= 0 && (!file_write_all(descriptor, text) || lseek(descriptor, 0, SEEK_SET) != 0))
    descriptor_close(&descriptor);
  return descriptor;
}

// Returns the end that the child writes to.
static int open_capture(Capture *capture) {
  int ends[2];
  if (!descriptor_open_pipe(ends))
    return -1;
  descriptor_stop_blocking(ends[READING_END]);
  capture->descriptor = ends[READING_END];
  return ends[WRITING_END];
}

// Forks into a process group, or with 0 into a new one. The new process starts with every signal
// blocked, so that none can reach a handler of ours there.
static pid_t fork_into(pid_t group) {
  sigset_t all, before;
  sigfillset(&all);
  sigprocmask(SIG_SETMASK, &all, &before);
  pid_t id = fork();
  int cause = errno;
  if (id >= 0)
    setpgid(id, group); // in both processes, since either may run first
  if (id != 0)
    sigprocmask(SIG_SETMASK, &before, NULL);
  errno = cause;
  return id;
}

// Linux can kill a child when its parent ends, so there this does nothing. Elsewhere it starts the
// child's group with a guard: a process that kills the group once it has lost its parent.
static bool start_guard(Child *self, pid_t parent) {
  if (TOY_LINUX_CALLS)
    return true;
  pid_t guard = fork_into(0);
  if (guard == 0) {
    for (int stream = 0; stream <= STDERR_FILENO; stream++)
      close(stream);
    while (getppid() == parent)
      poll(NULL, 0, GUARD_MILLISECONDS);
    kill(-getpid(), SIGKILL);
    _exit(EXIT_FAILURE);
  }
  self->group = MAX(guard, 0);
  return guard > 0;
}

static void enter_child(const int streams[3], pid_t parent) {
#if TOY_LINUX_CALLS
  prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
  if (getppid() != parent)
    _exit(EXIT_FAILURE);
  setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + NICENESS);
  setrlimit(RLIMIT_CORE, &(struct rlimit){0});
  // These are the ones that the event loop handles or ignores.
  static const int SIGNALS[] = {SIGCHLD, SIGTERM, SIGINT, SIGHUP, SIGPIPE, SIGXFSZ};
  for (size_t i = 0; i < COUNT_OF(SIGNALS); i++)
    signal(SIGNALS[i], SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
  for (int i = 0; i < 3; i++)
    dup2(streams[i], i);
}

// Returns as fork does.
static pid_t fork_child(Child *self, Str input, bool joins_errors) {
  *self = (Child){.output.descriptor = -1, .errors.descriptor = -1};
  pid_t parent = getpid(), id = -1;
  int streams[3] = {-1, -1, -1};
  if (start_guard(self, parent))
    streams[0] = open_input(input);
  if (streams[0] >= 0)
    streams[1] = open_capture(&self->output);
  if (streams[1] >= 0)
    streams[2] = joins_errors ? fcntl(streams[1], F_DUPFD_CLOEXEC, 0) : open_capture(&self->errors);
  if (streams[2] >= 0)
    id = fork_into(self->group);
  if (id == 0)
    enter_child(streams, parent);
  for (int i = 0; i < 3; i++)
    descriptor_close(&streams[i]);
  if (id < 0) {
    int cause = errno;
    child_kill(self);
    descriptor_close(&self->output.descriptor);
    descriptor_close(&self->errors.descriptor);
    errno = cause;
    return id;
  }
  self->id = id;
  self->group = self->group ? self->group : id;
  return id;
}

bool child_start_program(Child *self, const char *const *arguments, Str input, bool joins_errors,
                         const char *folder) {
  pid_t id = fork_child(self, input, joins_errors);
  if (id == 0) {
    if (!folder || chdir(folder) == 0)
      execv(arguments[0], (char *const *)arguments);
    dprintf(STDERR_FILENO, "cannot start %s: %s\n", arguments[0], strerror(errno));
    _exit(CANNOT_EXECUTE);
  }
  return id > 0;
}

bool child_start_function(Child *self, Str (*function)(void *data), void *data) {
  pid_t id = fork_child(self, str_from(""), false);
  if (id == 0)
    _exit(file_write_all(STDOUT_FILENO, function(data)) ? EXIT_SUCCESS : EXIT_FAILURE);
  return id > 0;
}

// Takes at most a pipe's worth, so that a fast child cannot keep us here.
static void capture_read(Capture *self, size_t limit) {
  if (self->descriptor < 0)
    return;
  size_t pause = self->text.count + LARGEST_PIPE;
  bool is_open = file_read_all(self->descriptor, pause, &self->text) ? self->text.count > pause
                                                                     : errno == EAGAIN;
  if (!is_open)
    descriptor_close(&self->descriptor);
  if (self->text.count > limit)
    text_truncate(&self->text, limit + 1);
}

bool child_poll(Child *self, size_t limit) {
  // Left a zombie for now, it keeps its group's number from being given to another process.
  siginfo_t exit = {0};
  waitid(P_PID, (id_t)self->id, &exit, WEXITED | WNOHANG | WNOWAIT);
  capture_read(&self->output, limit);
  capture_read(&self->errors, limit);
  if (exit.si_pid)
    child_kill(self);
  return !self->id;
}

ChildEnd child_finish(Child *self, size_t limit, int64_t seconds) {
  int64_t deadline = clock_microseconds() + seconds * 1000000;
  for (;;) {
    bool has_ended = child_poll(self, limit);
    bool has_flooded = MAX(self->output.text.count, self->errors.text.count) > limit;
    if (has_flooded || has_ended || clock_microseconds() >= deadline) {
      child_kill(self);
      return has_flooded ? CHILD_FLOODED : has_ended ? CHILD_ENDED : CHILD_WAS_LATE;
    }
    // Its streams close a moment before it ends, and nothing tells of that end.
    struct pollfd streams[] = {{self->output.descriptor, POLLIN, 0},
                               {self->errors.descriptor, POLLIN, 0}};
    poll(streams, COUNT_OF(streams), streams[0].fd < 0 ? 1 : GUARD_MILLISECONDS);
  }
}

void child_ask_to_end(const Child *self) {
  if (self->group)
    kill(-self->group, SIGTERM);
}

void child_kill(Child *self) {
  if (!self->group)
    return;
  kill(-self->group, SIGKILL);
  if (self->id) {
    kill(self->id, SIGKILL); // it may have left the group
    self->status = wait_for(self->id);
  }
  if (self->group != self->id)
    wait_for(self->group); // the guard
  self->id = self->group = 0;
  descriptor_close(&self->output.descriptor);
  descriptor_close(&self->errors.descriptor);
}
