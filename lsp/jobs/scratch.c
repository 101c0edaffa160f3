#include "jobs/scratch.h"

#include "platform/file.h"

#include <dirent.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LONGEST_NAME = 200 };

static bool make_folder(Scratch *self, Arena *arena) {
  if (self->folder && access(self->folder, W_OK) == 0)
    return true;
  scratch_remove(self);
  const char *parent = getenv("TMPDIR");
  char *folder =
      arena_printf(arena, "%s/toy-lsp-XXXXXX", parent && *parent == '/' ? parent : "/tmp");
  self->folder = mkdtemp(folder) ? memory_copy_string(folder) : NULL;
  return self->folder;
}

const char *scratch_write(Scratch *self, Arena *arena, const char *name, Str text) {
  if (!make_folder(self, arena))
    return NULL;
  // The name comes from the client. Its end is kept, for the extension.
  size_t length = strlen(name);
  char *path =
      arena_printf(arena, "%s/%s", self->folder, name + length - MIN(length, LONGEST_NAME));
  for (char *c = path + strlen(self->folder) + 1; *c; c++)
    if (!char_is_word(*c) && !char_is_one_of(*c, ".-"))
      *c = '_';
  unlink(path);
  // Read-only, since changes to it would be lost.
  return file_replace(path, text, false) && chmod(path, S_IRUSR) == 0 ? path : NULL;
}

void scratch_remove(Scratch *self) {
  DIR *entries = self->folder ? opendir(self->folder) : NULL;
  if (entries) {
    for (const struct dirent *entry; (entry = readdir(entries));)
      unlinkat(dirfd(entries), entry->d_name, 0);
    closedir(entries);
    rmdir(self->folder);
  }
  free(self->folder);
  self->folder = NULL;
}
