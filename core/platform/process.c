#include "platform/process.h"

#include "platform/system.h"

const char *process_signal_name(int signal) {
  return strsignal(signal);
}

const char *process_find_in(Arena *arena, Str folder, const char *name) {
  if (str_at(folder, 0) != '/')
    return NULL;
  const char *path = arena_printf(arena, "%.*s/%s", STR_ARG(folder), name);
  return process_is_program(path) ? path : NULL;
}

Words process_path_folders(Arena *arena) {
  // A host puts each on a line, since those of Windows have colons.
  const char *separator = TOY_WEB_ASSEMBLY ? "\n" : ":";
  Words folders = {0};
  for (const char *rest = getenv("PATH"); rest && *rest;) {
    size_t length = strcspn(rest, separator);
    arena_push(arena, &folders, arena_string(arena, (Str){rest, length}));
    rest += length + (rest[length] != '\0');
  }
  return folders;
}

const char *process_find_on_path(Arena *arena, const char *name) {
  Words folders = process_path_folders(arena);
  const char *found = NULL;
  for (size_t i = 0; !found && i < folders.count; i++)
    found = process_find_in(arena, str_from(folders.items[i]), name);
  return found;
}

Str process_own_folder(Arena *arena, const char *invoked_as) {
  const char *path = process_own_path(arena, invoked_as);
  return path ? arena_str(arena, (Str){path, (size_t)MAX(strrchr(path, '/') - path, 1)})
              : str_from("");
}

void child_free(Child *self) {
  child_kill(self);
  text_free(&self->output.text);
  text_free(&self->errors.text);
}
