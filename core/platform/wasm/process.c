#include "platform/process.h"

#include "platform/file.h"
#include "platform/wasm/host.h"

#include <signal.h>
#include <unistd.h>

enum { STATUS_BITS = 8, SIGNALLED = 128 };

bool process_has_ended(int id) {
  return host_has_ended(id);
}

bool process_is_program(const char *path) {
  return host_flags_of(path) & HOST_IS_PROGRAM;
}

// The host names the module's own file, beside which it takes `toyc` for a program.
const char *process_own_path(Arena *arena, const char *invoked_as) {
  (void)arena;
  return invoked_as;
}

// Only linking needs it, and this build makes nothing to link.
bool process_run(const char *const *arguments, ProcessStatus *status) {
  (void)arguments;
  (void)status;
  return host_succeeded(-ENOSYS);
}

static bool adopt(Child *self, int outcome) {
  *self = (Child){.id = MAX(outcome, 0)};
  return host_succeeded(outcome);
}

bool child_start_program(Child *self, const char *const *arguments, Str input, bool joins_errors,
                         const char *folder) {
  Text all = {0};
  for (; *arguments; arguments++)
    text_add_str(&all, (Str){*arguments, strlen(*arguments) + 1});
  int outcome = host_start_program(all.items, all.count, input.data, input.length, joins_errors,
                                   folder ? folder : ".");
  text_free(&all);
  return adopt(self, outcome);
}

typedef struct {
  Str (*function)(void *data);
  void *data;
} Work;

static int do_work(void *data) {
  const Work *work = data;
  return file_write_all(STDOUT_FILENO, work->function(work->data)) ? EXIT_SUCCESS : EXIT_FAILURE;
}

bool child_start_function(Child *self, Str (*function)(void *data), void *data) {
  return adopt(self, host_start_function(do_work, &(Work){function, data}));
}

static void capture_read(Capture *self, int outcome, size_t limit) {
  host_add_reply(&self->text, outcome);
  if (self->text.count > limit)
    text_truncate(&self->text, limit + 1);
}

static void end(Child *self, int code, int signal) {
  self->status = (ProcessStatus){signal ? SIGNALLED + signal : code, signal};
  host_forget_child(self->id);
  self->id = 0;
}

bool child_poll(Child *self, size_t limit) {
  if (!self->id)
    return true;
  int status = host_child_status(self->id);
  capture_read(&self->output, host_read_child(self->id, STDOUT_FILENO), limit);
  capture_read(&self->errors, host_read_child(self->id, STDERR_FILENO), limit);
  if (status >= 0)
    end(self, status % (1 << STATUS_BITS), status >> STATUS_BITS);
  return !self->id;
}

ChildEnd child_finish(Child *self, size_t limit, int64_t seconds) {
  ChildEnd how = (ChildEnd)host_finish_child(self->id, limit, (int)seconds);
  child_poll(self, limit);
  child_kill(self);
  return how;
}

void child_ask_to_end(const Child *self) {
  if (self->id)
    host_stop_child(self->id);
}

void child_kill(Child *self) {
  if (self->id)
    end(self, 0, SIGKILL);
}
