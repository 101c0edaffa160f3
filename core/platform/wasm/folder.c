#include "platform/folder.h"

#include "platform/wasm/host.h"

struct Folder {
  Text entries;
  size_t next;
};

Folder *folder_open(const char *path) {
  Text entries = {0};
  if (!host_add_reply(&entries, host_list(path)))
    return NULL;
  Folder *self = NEW(Folder);
  self->entries = entries;
  return self;
}

FolderEntry folder_next(Folder *self) {
  if (self->next == self->entries.count)
    return (FolderEntry){0};
  const char *entry = self->entries.items + self->next;
  self->next += strlen(entry) + 1;
  return (FolderEntry){entry + 1, *entry == 'd'};
}

void folder_close(Folder *self) {
  text_free(&self->entries);
  free(self);
}

bool folder_examine_file(const char *path, FileFacts *facts) {
  HostFacts found;
  int flags = host_examine(path, &found);
  if (!host_succeeded(flags))
    return false;
  uint64_t stamp =
      hash_combine(hash_combine(hash_combine(1, found.size), found.changed), found.number);
  *facts = (FileFacts){flags & HOST_IS_REGULAR,
                       flags & HOST_IS_FOLDER,
                       found.size,
                       stamp,
                       found.device,
                       found.number};
  return true;
}

bool folder_make_file_read_only(const char *path) {
  return host_succeeded(host_make_read_only(path));
}

bool folder_make_temporary(Text *path, const char *prefix) {
  const char *parent = getenv("TMPDIR");
  text_truncate(path, 0);
  text_printf(path, "%s/%s", parent ? parent : "/tmp", prefix);
  int outcome = host_make_temporary(text_string(path));
  text_truncate(path, outcome < 0 ? path->count : 0);
  return host_add_reply(path, outcome);
}

static const char *replied_path(Arena *arena, int outcome) {
  Text path = {0};
  return host_add_reply(&path, outcome) ? text_finish(&path, arena) : NULL;
}

const char *folder_real_path(Arena *arena, const char *path) {
  return replied_path(arena, host_real_path(path));
}

const char *folder_own_spelling(Arena *arena, const char *path) {
  return replied_path(arena, host_own_spelling(path));
}

bool folder_enter(const char *path) {
  return host_succeeded(host_enter(path));
}

bool folder_is_shared(const char *path) {
  return host_flags_of(path) & HOST_IS_SHARED;
}

bool folder_is_writable(const char *path) {
  errno = EACCES;
  return host_flags_of(path) & HOST_IS_WRITABLE;
}

bool folder_make(const char *path) {
  return host_succeeded(host_make_folder(path));
}

void folder_remove(const char *path) {
  host_remove(path);
}
