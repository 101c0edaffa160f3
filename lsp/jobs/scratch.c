#include "jobs/scratch.h"

#include "platform/file.h"
#include "platform/folder.h"

enum { LONGEST_NAME = 200 };

static bool make_folder(Scratch *self) {
  if (self->is_made && folder_is_writable(text_string(&self->folder)))
    return true;
  scratch_remove(self);
  self->is_made = folder_make_temporary(&self->folder, "toy-lsp-");
  return self->is_made;
}

const char *scratch_write(Scratch *self, Arena *arena, const char *name, Str text) {
  if (!make_folder(self))
    return NULL;
  // The name comes from the client. Its end is kept, for the extension.
  size_t length = strlen(name);
  char *path = arena_printf(arena, "%s/%s", text_string(&self->folder),
                            name + length - MIN(length, LONGEST_NAME));
  for (char *c = path + self->folder.count + 1; *c; c++)
    if (!char_is_word(*c) && !char_is_one_of(*c, ".-"))
      *c = '_';
  file_remove(path);
  // Read-only, since changes to it would be lost.
  return file_replace(path, text, false) && folder_make_file_read_only(path) ? path : NULL;
}

void scratch_remove(Scratch *self) {
  if (self->is_made)
    folder_remove(text_string(&self->folder));
  text_free(&self->folder);
  self->is_made = false;
}
