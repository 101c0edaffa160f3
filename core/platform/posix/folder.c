#include "platform/folder.h"

#include "platform/system.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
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
  stamp = hash_combine(stamp, status->st_ino);
#ifdef __APPLE__
  return hash_combine(stamp, (uint64_t)status->st_mtimespec.tv_nsec);
#else
  return hash_combine(stamp, (uint64_t)status->st_mtim.tv_nsec);
#endif
}

bool folder_examine_file(const char *path, FileFacts *facts) {
  struct stat status;
  if (stat(path, &status) != 0)
    return false;
  *facts = (FileFacts){S_ISREG(status.st_mode), S_ISDIR(status.st_mode), (uint64_t)status.st_size,
                       stamp_of(&status),       (uint64_t)status.st_dev, status.st_ino};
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

const char *folder_real_path(Arena *arena, const char *path) {
  char *real = realpath(path, NULL);
  const char *copy = real ? arena_string(arena, str_from(real)) : NULL;
  free(real);
  return copy;
}

const char *folder_own_spelling(Arena *arena, const char *path) {
  (void)arena;
  return path;
}

bool folder_enter(const char *path) {
  return chdir(path) == 0;
}

bool folder_is_shared(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && (status.st_mode & S_IWOTH);
}

bool folder_is_writable(const char *path) {
  return access(path, W_OK) == 0;
}

bool folder_make(const char *path) {
  char *partial = memory_copy_string(path);
  for (char *slash = partial; *slash && (slash = strchr(slash + 1, '/'));) {
    *slash = '\0';
    mkdir(partial, S_IRWXU);
    *slash = '/';
  }
  free(partial);
  return mkdir(path, S_IRWXU) == 0 || errno == EEXIST;
}

void folder_remove(const char *path) {
  Folder *folder = folder_open(path);
  if (!folder)
    return;
  Arena arena = {0};
  for (FolderEntry entry; (entry = folder_next(folder)).name;)
    if (entry.is_folder)
      folder_remove(arena_printf(&arena, "%s/%s", path, entry.name));
    else
      unlinkat(dirfd(folder->entries), entry.name, 0);
  arena_free(&arena);
  folder_close(folder);
  rmdir(path);
}
