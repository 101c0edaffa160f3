// A child process with a text as its input, whose output is collected without blocking.
#pragma once

#include "support/text.h"

#include <sys/types.h>

typedef struct {
  int descriptor; // -1 when closed
  Text text;
} Capture;

typedef struct {
  pid_t pid; // 0 when it is not running
  Capture output, errors;
  int status; // as waitpid gives it
} Child;

// Runs in the child, on its copy of our memory, and returns the exit status.
typedef int ChildMain(void *data);

// With `joins_errors`, both streams go to `output` in their order. On failure, returns false and
// leaves the cause in errno.
bool child_start(Child *self, ChildMain *run, void *data, Str input, bool joins_errors);
// Reads what has arrived, until a stream is past the limit. True once the child has been reaped.
bool child_poll(Child *self, size_t limit);
// Kills the child and whatever it has started, and reaps it.
void child_kill(Child *self);
void child_free(Child *self);
