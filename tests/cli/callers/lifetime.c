// Opens a library that starts workers, uses it on both sides of a fork, and closes it; twice.
#include "square.h"

#include <dirent.h>
#include <dlfcn.h>
#include <sys/wait.h>
#include <unistd.h>

enum { THREADS = 3, POLLS = 10000, POLL_MICROSECONDS = 1000 };

static Operands operands;

static int count_threads(void) {
  DIR *tasks = opendir("/proc/self/task");
  REQUIRE(tasks);
  int count = 0;
  for (const struct dirent *task; (task = readdir(tasks));)
    count += task->d_name[0] != '.';
  closedir(tasks);
  return count;
}

static void call_in_child(Square *function) {
  pid_t child = fork();
  if (child == 0)
    exit(function ? call_square(function, &operands, 1) || count_threads() != THREADS : 0);
  int status;
  REQUIRE(waitpid(child, &status, 0) == child && status == 0);
}

int main(int count, char **arguments) {
  REQUIRE(count == 2);
  for (int round = 0; round < 2; round++) {
    void *library = dlopen(arguments[1], RTLD_NOW);
    REQUIRE(library);
    Square *function = (Square *)dlsym(library, "toy_first");
    REQUIRE(function && call_square(function, &operands, 0) == 0);
    REQUIRE(count_threads() == THREADS);
    call_in_child(function);
    REQUIRE(call_square(function, &operands, 2) == 0);
    REQUIRE(dlclose(library) == 0);
    // A thread that has been joined may still be listed for a moment.
    for (int poll = 0; poll < POLLS && count_threads() > 1; poll++)
      usleep(POLL_MICROSECONDS);
    REQUIRE(count_threads() == 1);
    call_in_child(NULL); // the library's fork handler must have gone with it
  }
  return 0;
}
