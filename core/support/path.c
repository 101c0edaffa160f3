#include "support/path.h"

const char *path_base_name(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

Str path_folder(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? (Str){path, (size_t)(slash - path)} : str_from(".");
}

const char *path_beside(Arena *arena, const char *file, const char *relative) {
  Text path = {0};
  text_add_str(&path, relative[0] == '/' ? str_from("") : path_folder(file));
  for (size_t length; *relative; relative += length + (relative[length] == '/')) {
    length = strcspn(relative, "/");
    Str part = {relative, length};
    if (str_is(part, "..") && str_at(text_str(&path), 0) == '/')
      text_truncate(&path, path_folder(text_string(&path)).length);
    else if (length && !str_is(part, "."))
      text_printf(&path, "/%.*s", STR_ARG(part));
  }
  text_add(&path, path.count ? "" : "/");
  return text_finish(&path, arena);
}

bool path_is_within(const char *path, Str folder) {
  return strncmp(path, folder.data, folder.length) == 0 &&
         (!path[folder.length] || path[folder.length] == '/' || str_ends_with(folder, "/"));
}
