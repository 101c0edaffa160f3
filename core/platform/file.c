#include "platform/file.h"

#include "platform/folder.h"
#include "support/path.h"

#include <errno.h>
#include <unistd.h>

enum { READ_SIZE = 64 << 10 };

bool file_read_all(int descriptor, size_t limit, Text *out) {
  while (out->count <= limit) {
    vec_reserve(out, READ_SIZE + 1);
    ssize_t count = read(descriptor, out->items + out->count, READ_SIZE);
    text_truncate(out, out->count + (size_t)MAX(count, 0));
    if (count == 0)
      break;
    if (count < 0 && errno != EINTR)
      return false;
  }
  return true;
}

bool file_write_all(int descriptor, Str data) {
  while (data.length) {
    ssize_t count = write(descriptor, data.data, data.length);
    if (count < 0 && errno != EINTR)
      return false;
    data = str_after(data, (size_t)MAX(count, 0));
  }
  return true;
}

static bool are_one(const char *a, const char *b, bool is_folder) {
  FileFacts first, second;
  return folder_examine_file(a, &first) && folder_examine_file(b, &second) &&
         (is_folder ? first.is_folder : first.is_regular) && first.device == second.device &&
         first.number == second.number;
}

bool file_is_same(const char *a, const char *b) {
  return are_one(a, b, false);
}

static const char *folder_of(Arena *arena, const char *path) {
  return arena_printf(arena, "%.*s/", STR_ARG(path_folder(path)));
}

bool file_is_same_place(const char *a, const char *b) {
  Arena arena = {0};
  bool is_same = strcmp(path_base_name(a), path_base_name(b)) == 0 &&
                 are_one(folder_of(&arena, a), folder_of(&arena, b), true);
  arena_free(&arena);
  return is_same || file_is_same(a, b);
}

bool file_can_replace(const char *path) {
  FileFacts old;
  if (folder_examine_file(path, &old)) {
    errno = EISDIR;
    return !old.is_folder && folder_is_writable(path);
  }
  Arena arena = {0};
  bool can = folder_is_writable(folder_of(&arena, path));
  arena_free(&arena);
  return can;
}
