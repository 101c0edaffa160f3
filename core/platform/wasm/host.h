// What a WebAssembly build asks of its host, which is in editors/wasm. Arguments, the environment,
// the clock and the standard streams go through WASI.
//
// A call that fails returns a negated errno. One with a reply returns the reply's length, and
// host_take_reply then fetches it.
#pragma once

#include "support/text.h"

#include <errno.h>

#define HOST(name) __attribute__((import_module("toy"), import_name(#name)))

HOST(takeReply) void host_take_reply(char *bytes);

enum {
  HOST_IS_REGULAR = 1,
  HOST_IS_FOLDER = 2,
  HOST_IS_PROGRAM = 4,
  HOST_IS_WRITABLE = 8,
  HOST_IS_SHARED = 16,
};

typedef struct {
  uint64_t size, changed, device, number;
} HostFacts;

// Returns those flags.
HOST(examine) int host_examine(const char *path, HostFacts *facts);
HOST(readFile) int host_read_file(const char *path, size_t most);
HOST(replaceFile) int host_replace_file(const char *path, const char *bytes, size_t length);
HOST(makeReadOnly) int host_make_read_only(const char *path);
// Each entry of the reply is `d` for a folder or else `f`, its name, and a NUL.
HOST(list) int host_list(const char *path);
HOST(realPath) int host_real_path(const char *path);
HOST(ownSpelling) int host_own_spelling(const char *path);
HOST(makeFolder) int host_make_folder(const char *path);
HOST(makeTemporary) int host_make_temporary(const char *start);
HOST(remove) int host_remove(const char *path);
HOST(enter) int host_enter(const char *path);
// While this is on, standard output is kept. Turning it off replies with that.
HOST(gatherOutput) int host_gather_output(bool is_on);

HOST(hasEnded) bool host_has_ended(int process);
// These two return the child's number. Each argument ends with a NUL.
HOST(startProgram)
int host_start_program(const char *arguments, size_t length, const char *input, size_t input_length,
                       bool joins_errors, const char *folder);
// In a second instance, with a copy of our memory.
HOST(startFunction) int host_start_function(int (*function)(void *data), void *data);
// Replies with what has come on a stream, 1 or 2, since it was last asked.
HOST(readChild) int host_read_child(int child, int stream);
// Its exit status, and above the low byte the signal that ended it; -1 while it runs.
HOST(childStatus) int host_child_status(int child);
// Blocks, so the server cannot use it. Returns a ChildEnd.
HOST(finishChild) int host_finish_child(int child, size_t limit, int seconds);
HOST(stopChild) void host_stop_child(int child);
HOST(forgetChild) void host_forget_child(int child);

enum { HOST_HAS_INPUT = 1, HOST_HAS_ROOM = 2, HOST_OUTPUT_HAS_CLOSED = 4, HOST_MUST_END = 8 };

HOST(streamState) int host_stream_state(void);
// A browser's thread cannot wait. So this unwinds to the host, though it leaves our stack as it is.
// The host calls `turn` whenever something happens, and after the milliseconds that it returns.
HOST(serve) _Noreturn void host_serve(int (*turn)(void *data), void *data);

static inline bool host_succeeded(int outcome) {
  errno = outcome < 0 ? -outcome : errno;
  return outcome >= 0;
}

static inline bool host_add_reply(Text *out, int outcome) {
  if (!host_succeeded(outcome))
    return false;
  vec_reserve(out, (size_t)outcome + 1);
  host_take_reply(out->items + out->count);
  text_truncate(out, out->count + (size_t)outcome);
  return true;
}

// 0 if there is no such file.
static inline int host_flags_of(const char *path) {
  int flags = host_examine(path, &(HostFacts){0});
  return host_succeeded(flags) ? flags : 0;
}
