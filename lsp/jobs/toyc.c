#include "jobs/toyc.h"

#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

// A relative folder would let the project that is open supply the compiler.
static const char *look_in(Arena *arena, Str folder) {
  if (str_at(folder, 0) != '/')
    return NULL;
  const char *path = arena_printf(arena, "%.*s/toyc", STR_ARG(folder));
  struct stat status;
  bool is_program = stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0;
  return is_program ? path : NULL;
}

const char *find_toyc(Arena *arena) {
  char own_path[PATH_MAX] = "";
  const char *found = NULL;
  if (readlink("/proc/self/exe", own_path, sizeof own_path - 1) > 0)
    found = look_in(arena, (Str){own_path, (size_t)(strrchr(own_path, '/') - own_path)});
  for (const char *folders = getenv("PATH"); !found && folders && *folders;) {
    size_t length = strcspn(folders, ":");
    found = look_in(arena, (Str){folders, length});
    folders += length + (folders[length] == ':');
  }
  return found;
}
