// Other processes. No shell ever sees their arguments, which end with NULL. A function that starts
// one returns false if it cannot, and leaves the cause in errno.
#pragma once

#include "support/text.h"

typedef struct {
  int code;   // as a shell reports it: the exit status, or 128 and the signal's number
  int signal; // that ended it, or 0
} ProcessStatus;

// The code of a process that was killed.
enum { PROCESS_KILLED = 137 };

const char *process_signal_name(int signal);
// For any process's id, which must be above 0.
bool process_has_ended(int id);

bool process_is_program(const char *path);
// The program of this name in a folder, or in one of PATH's; NULL if there is none. A relative
// folder is passed over, since it would let whatever project is open supply the program.
const char *process_find_in(Arena *arena, Str folder, const char *name);
const char *process_find_on_path(Arena *arena, const char *name);
Words process_path_folders(Arena *arena);
// Our own executable, with links followed; NULL if it is not known. `invoked_as` is main's first
// argument, or NULL.
const char *process_own_path(Arena *arena, const char *invoked_as);
// Its folder; empty if it is not known.
Str process_own_folder(Arena *arena, const char *invoked_as);

// Runs a program on our own standard streams, and waits for it. A bare name is looked for on PATH.
// It can be interrupted even while we hold interruptions.
bool process_run(const char *const *arguments, ProcessStatus *status);

typedef struct {
  int descriptor; // -1 when closed
  Text text;
} Capture;

// A process that works in the background, at a lower priority, while its output is collected
// without blocking. It does not outlive us, even if we are killed. A zeroed one is not running.
typedef struct {
  int id;    // 0 when it is not running
  int group; // of it and of whatever it starts
  Capture output, errors;
  ProcessStatus status; // once it has ended
} Child;

// The first argument is the program's path. With `joins_errors`, both streams go to `output` in
// their order. It works in `folder`, or in ours for NULL.
bool child_start_program(Child *self, const char *const *arguments, Str input, bool joins_errors,
                         const char *folder);
// Calls a function on a copy of our memory. What it returns is the child's output.
bool child_start_function(Child *self, Str (*function)(void *data), void *data);
// Reads what has arrived. Of a stream past the limit, one byte more is kept and the rest dropped.
// True once the child has ended.
bool child_poll(Child *self, size_t limit);

typedef enum { CHILD_ENDED, CHILD_WAS_LATE, CHILD_FLOODED } ChildEnd;

// For a program with no event loop: waits for the child, and kills it at either limit.
ChildEnd child_finish(Child *self, size_t limit, int64_t seconds);
// Asks the child and whatever it has started to end, which lets them write out what they hold.
void child_ask_to_end(const Child *self);
// Ends them at once, and waits for the child.
void child_kill(Child *self);
void child_free(Child *self);
