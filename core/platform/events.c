// The standard streams, which are descriptors on either side.
#include "platform/events.h"

#include <errno.h>
#include <unistd.h>

static Transfer transfer_of(ssize_t count) {
  if (count > 0)
    return (Transfer){.count = (size_t)count};
  return (Transfer){.has_ended = count == 0 || (errno != EAGAIN && errno != EINTR)};
}

Transfer events_read_input(char *bytes, size_t size) {
  return transfer_of(read(STDIN_FILENO, bytes, size));
}

Transfer events_write_output(Str bytes) {
  return bytes.length ? transfer_of(write(STDOUT_FILENO, bytes.data, bytes.length)) : (Transfer){0};
}

bool events_input_is_terminal(void) {
  return isatty(STDIN_FILENO);
}
