// For executables: output that could not be written is an error, as it is for `toyc run`.
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

__attribute__((destructor)) static void check_output(void) {
  int cause = fflush(stdout) != 0 ? errno : 0;
  if (!cause && !ferror(stdout))
    return;
  fprintf(stderr, "error: cannot write to standard output%s%s\n", cause ? ": " : "",
          cause ? strerror(cause) : "");
  _exit(1);
}
