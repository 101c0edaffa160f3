#include "platform/file.h"

#include "platform/wasm/host.h"

bool file_read(const char *path, size_t limit, Text *out) {
  return host_add_reply(out, host_read_file(path, MIN(limit, INT32_MAX - 1) + 1));
}

// This build makes no executables.
bool file_replace(const char *path, Str data, bool executable) {
  (void)executable;
  return host_succeeded(host_replace_file(path, data.data, data.length));
}

void file_remove(const char *path) {
  host_remove(path);
}

bool file_divert_output(Diversion *self) {
  *self = (Diversion){0};
  return host_succeeded(host_gather_output(true));
}

bool file_end_diversion(Diversion *self, Text *out) {
  (void)self;
  return host_add_reply(out, host_gather_output(false));
}
