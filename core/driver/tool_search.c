#include "driver/tool_search.h"

#include "driver/project.h"
#include "platform/folder.h"
#include "platform/process.h"
#include "support/map.h"
#include "support/path.h"

static void add_build_folders(Words *folders, Arena *arena, const char *root) {
  static const char *const USUAL[] = {"build/bin", "bazel-bin/tools", "build/tools"};
  for (size_t i = 0; i < COUNT_OF(USUAL); i++)
    arena_push(arena, folders, arena_printf(arena, "%s/%s", root, USUAL[i]));
  Words inner = folder_list(arena, *vec_last(folders));
  VEC_EACH (path, &inner)
    arena_push(arena, folders, *path);
}

static void add_installed_folders(Words *folders, Arena *arena) {
  Words path = process_path_folders(arena);
  VEC_EACH (folder, &path)
    arena_push(arena, folders, *folder);
  arena_push(arena, folders, TOY_LLVM_TOOLS);
}

static Words folders_for(Arena *arena, const char *beside) {
  Words folders = {0}, roots = folders_around(arena, beside);
  Project project = project_find(beside);
  VEC_EACH (folder, &project.tools)
    arena_push(arena, &folders, arena_string(arena, str_from(*folder)));
  project_free(&project);
  VEC_EACH (root, &roots)
    if (!folder_is_shared(*root)) // anyone may have put a build folder in /tmp
      add_build_folders(&folders, arena, *root);
  add_installed_folders(&folders, arena);
  return folders;
}

static const char *find_among(Arena *arena, Words folders, const char *name) {
  const char *found = NULL;
  for (size_t i = 0; !found && i < folders.count; i++)
    found = process_find_in(arena, str_from(folders.items[i]), name);
  return found;
}

const char *tool_find(Arena *arena, const char *name, const char *beside) {
  if (strchr(name, '/'))
    return process_is_program(name) ? name : NULL;
  return find_among(arena, folders_for(arena, beside), name);
}

const char *tool_find_installed(Arena *arena, const char *name) {
  Words folders = {0};
  add_installed_folders(&folders, arena);
  return find_among(arena, folders, name);
}

const char *tool_find_in_llvm(Arena *arena, const char *name) {
  return process_find_in(arena, str_from(TOY_LLVM_TOOLS), name);
}

Words tool_list(Arena *arena, const char *beside) {
  Words folders = folders_for(arena, beside), found = {0};
  Map seen = {0};
  VEC_EACH (folder, &folders) {
    Words paths = **folder == '/' ? folder_list(arena, *folder) : (Words){0};
    VEC_EACH (path, &paths) {
      Str name = str_from(path_base_name(*path));
      if (!str_ends_with(name, "-opt") || map_get(&seen, name) || !process_is_program(*path))
        continue;
      map_put(&seen, name, *path);
      arena_push(arena, &found, *path);
    }
  }
  map_free(&seen);
  return found;
}
