#include "platform/folder.h"

#include "support/path.h"

static int compare_paths(const void *a, const void *b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

Words folder_list(Arena *arena, const char *path) {
  Words paths = {0};
  Folder *folder = folder_open(path);
  if (!folder)
    return paths;
  for (FolderEntry entry; (entry = folder_next(folder)).name;)
    arena_push(arena, &paths, arena_printf(arena, "%s/%s", path, entry.name));
  folder_close(folder);
  vec_sort(&paths, compare_paths);
  return paths;
}

uint64_t folder_file_stamp(const char *path) {
  FileFacts facts;
  return folder_examine_file(path, &facts) ? facts.stamp : 0;
}

// Empty if there is none.
static const char *real_folder_of(Arena *arena, const char *file) {
  const char *path =
      folder_real_path(arena, arena_printf(arena, "%.*s/", STR_ARG(path_folder(file))));
  return path ? path : "";
}

const char *folder_absolute_path(Arena *arena, const char *file) {
  const char *folder = real_folder_of(arena, file);
  return *folder ? path_beside(arena, arena_printf(arena, "%s/", folder[1] ? folder : ""),
                               path_base_name(file))
                 : file;
}

Words folders_around(Arena *arena, const char *file) {
  Words folders = {0};
  for (const char *path = real_folder_of(arena, file); *path && path[1];
       path = arena_string(arena, path_folder(path)))
    arena_push(arena, &folders, path);
  return folders;
}
