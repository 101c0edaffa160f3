#include "platform/folder.h"

#include "platform/system.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

struct Folder {
  DIR *entries;
};

Folder *folder_open(const char *path) {
  DIR *entries = opendir(path);
  if (!entries)
    return NULL;
  Folder *self = NEW(Folder);
  self->entries = entries;
  return self;
}

static bool is_folder(const Folder *self, const struct dirent *entry) {
#if TOY_LINUX_CALLS
  if (entry->d_type != DT_UNKNOWN)
    return entry->d_type == DT_DIR;
#endif
  struct stat status;
  return fstatat(dirfd(self->entries), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
         S_ISDIR(status.st_mode);
}

FolderEntry folder_next(Folder *self) {
  for (const struct dirent *entry; (entry = readdir(self->entries));)
    if (!str_is_one_of(str_from(entry->d_name), ". .."))
      return (FolderEntry){entry->d_name, is_folder(self, entry)};
  return (FolderEntry){0};
}

void folder_close(Folder *self) {
  closedir(self->entries);
  free(self);
}

static uint64_t stamp_of(const struct stat *status) {
  uint64_t stamp =
      hash_combine(hash_combine(1, (uint64_t)status->st_size), (uint64_t)status->st_mtime);
#if TOY_LINUX_CALLS
  return hash_combine(stamp, (uint64_t)status->st_mtim.tv_nsec);
#else
  // Whole seconds would hide a second change within the same one.
  return difftime(time(NULL), status->st_mtime) > 1 ? stamp : 0;
#endif
}

bool folder_examine_file(const char *path, FileFacts *facts) {
  struct stat status;
  if (stat(path, &status) != 0)
    return false;
  *facts = (FileFacts){S_ISREG(status.st_mode), (uint64_t)status.st_size, stamp_of(&status)};
  return true;
}

bool folder_make_file_read_only(const char *path) {
  return chmod(path, S_IRUSR) == 0;
}

bool folder_make_temporary(Text *path, const char *prefix) {
  const char *parent = getenv("TMPDIR");
  text_truncate(path, 0);
  text_printf(path, "%s/%sXXXXXX", parent && *parent ? parent : "/tmp", prefix);
  if (!mkdtemp(path->items))
    return false;
  if (path->items[0] == '/')
    return true;
  char *absolute = realpath(path->items, NULL);
  if (!absolute) {
    int cause = errno;
    rmdir(path->items);
    errno = cause;
    return false;
  }
  text_truncate(path, 0);
  text_add(path, absolute);
  free(absolute);
  return true;
}

Str folder_around(Arena *arena, const char *file) {
  const char *slash = strrchr(file, '/');
  char *path =
      realpath(slash ? arena_string(arena, (Str){file, (size_t)(slash - file) + 1}) : ".", NULL);
  Str copy = arena_str(arena, str_from(path ? path : ""));
  free(path);
  return copy;
}

bool folder_is_shared(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && (status.st_mode & S_IWOTH);
}

bool folder_is_writable(const char *path) {
  return access(path, W_OK) == 0;
}

void folder_remove(const char *path) {
  Folder *folder = folder_open(path);
  if (!folder)
    return;
  for (FolderEntry entry; (entry = folder_next(folder)).name;)
    unlinkat(dirfd(folder->entries), entry.name, 0);
  folder_close(folder);
  rmdir(path);
}
