// Whole files. On failure these return false and leave the cause in errno.
#pragma once

#include "support/text.h"

// Reads until the end, or until more than `limit` bytes are in, which the caller can then see.
bool file_read_all(int descriptor, size_t limit, Text *out);
bool file_read(const char *path, size_t limit, Text *out);
bool file_write_all(int descriptor, Str data);
// Writes beside the file and renames, so that a failure leaves an existing file as it was. An
// existing file keeps its symbolic links and, unless it is made executable, its owner, permissions
// and hard links. Where renaming could not keep them, it is overwritten once there is known to be
// room.
bool file_replace(const char *path, Str data, bool executable);
// Whether that is likely to work.
bool file_can_replace(const char *path);
void file_remove(const char *path);

typedef struct {
  int kept, original;
} Diversion;

// Between these two, standard output goes nowhere. The second adds it to `out`.
bool file_divert_output(Diversion *self);
bool file_end_diversion(Diversion *self, Text *out);

bool file_is_same(const char *a, const char *b);
// The same, also for a file that does not exist yet.
bool file_is_same_place(const char *a, const char *b);
