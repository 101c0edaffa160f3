// Folders, and facts about the files in them. On failure these leave the cause in errno.
#pragma once

#include "support/text.h"

typedef struct Folder Folder;

typedef struct {
  const char *name; // NULL after the last; valid until the next
  bool is_folder;   // a link to one is not
} FolderEntry;

// NULL if it cannot be read.
Folder *folder_open(const char *path);
// In no particular order, and without `.` and `..`.
FolderEntry folder_next(Folder *self);
void folder_close(Folder *self);

// The paths of all in it, sorted; none if it cannot be read.
Words folder_list(Arena *arena, const char *path);

typedef struct {
  bool is_regular; // neither a folder nor a device or pipe, whose reading might never end
  bool is_folder;
  uint64_t size;
  uint64_t stamp;          // changes when the file does
  uint64_t device, number; // the same for all its names
} FileFacts;

// Follows links.
bool folder_examine_file(const char *path, FileFacts *facts);
// Its stamp; 0 if there is no such file.
uint64_t folder_file_stamp(const char *path);
bool folder_make_file_read_only(const char *path);

// Makes a private folder whose name starts with the prefix, in TMPDIR or else in /tmp. `path` gets
// its absolute path, which no program can take for an option; on failure, the one that was tried.
bool folder_make_temporary(Text *path, const char *prefix);
// Absolute, and with all links followed; NULL if there is no such file.
const char *folder_real_path(Arena *arena, const char *path);
// Our paths have POSIX's form on every system: `C:\a` is `/c:/a`. This gives that of a path from
// outside, such as one in a setting or in another program's output.
const char *folder_own_spelling(Arena *arena, const char *path);
// The absolute path that a file has, or would have, with the links to its folder followed.
const char *folder_absolute_path(Arena *arena, const char *file);
// That folder and each above it, with no final slash. None if it does not exist.
Words folders_around(Arena *arena, const char *file);
// Makes it the one that relative paths start from.
bool folder_enter(const char *path);
// Whether every user may put files in it.
bool folder_is_shared(const char *path);
// Also of a file.
bool folder_is_writable(const char *path);
// With those above it, unless they exist.
bool folder_make(const char *path);
// Removes a folder of ours, with all in it.
void folder_remove(const char *path);
