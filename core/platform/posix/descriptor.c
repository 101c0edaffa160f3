#include "platform/posix/descriptor.h"

#include "platform/system.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

bool descriptor_open_pipe(int ends[2]) {
#if TOY_LINUX_CALLS
  return pipe2(ends, O_CLOEXEC) == 0;
#else
  if (pipe(ends) != 0)
    return false;
  fcntl(ends[READING_END], F_SETFD, FD_CLOEXEC);
  fcntl(ends[WRITING_END], F_SETFD, FD_CLOEXEC);
  return true;
#endif
}

int descriptor_open_nameless(void) {
#if TOY_LINUX_CALLS
  return memfd_create("toy", MFD_CLOEXEC);
#else
  FILE *file = tmpfile();
  int descriptor = file ? fcntl(fileno(file), F_DUPFD_CLOEXEC, 0) : -1;
  if (file)
    fclose(file);
  return descriptor;
#endif
}

void descriptor_stop_blocking(int descriptor) {
  fcntl(descriptor, F_SETFL, fcntl(descriptor, F_GETFL) | O_NONBLOCK);
}

void descriptor_close(int *descriptor) {
  int cause = errno;
  if (*descriptor >= 0)
    close(*descriptor);
  *descriptor = -1;
  errno = cause;
}
