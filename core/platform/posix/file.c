#include "platform/file.h"

#include "platform/events.h"
#include "platform/posix/descriptor.h"
#include "support/path.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { TEMPORARY_NAME_TRIES = 100 };

// Keeps the first failure's cause in errno.
static bool close_after(int descriptor, bool succeeded) {
  int cause = errno;
  if (close(descriptor) != 0 && succeeded)
    return false;
  errno = cause;
  return succeeded;
}

bool file_read(const char *path, size_t limit, Text *out) {
  int descriptor = open(path, O_RDONLY | O_CLOEXEC);
  return descriptor >= 0 && close_after(descriptor, file_read_all(descriptor, limit, out));
}

// The name does not hold the file's own, which may be as long as a name can be.
static int create_beside(const char *path, mode_t mode, Text *name) {
  int folder_length = (int)(path_base_name(path) - path);
  int descriptor = -1;
  for (int attempt = 0; attempt < TEMPORARY_NAME_TRIES; attempt++) {
    text_truncate(name, 0);
    text_printf(name, "%.*s.toyc-%d-%d.tmp", folder_length, path, (int)getpid(), attempt);
    descriptor = open(text_string(name), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (descriptor >= 0 || errno != EEXIST)
      break;
  }
  return descriptor;
}

// Appending what does not fit yet can be undone. After it, nothing needs more room.
static bool overwrite(const char *path, Str data, const struct stat *old) {
  int descriptor = open(path, O_WRONLY | O_CLOEXEC);
  if (descriptor < 0)
    return false;
  unsigned held = interruptions_hold();
  size_t shared = MIN(data.length, (size_t)old->st_size);
  bool has_room = lseek(descriptor, (off_t)shared, SEEK_SET) >= 0 &&
                  file_write_all(descriptor, str_after(data, shared));
  bool written = has_room && lseek(descriptor, 0, SEEK_SET) == 0 &&
                 file_write_all(descriptor, str_slice(data, 0, shared)) &&
                 ftruncate(descriptor, (off_t)data.length) == 0;
  int cause = errno;
  if (!has_room && ftruncate(descriptor, old->st_size) == 0)
    errno = cause;
  interruptions_release(held);
  return close_after(descriptor, written);
}

static bool write_and_rename(const char *path, Str data, bool executable, const struct stat *old) {
  Text temporary = {0};
  int descriptor = create_beside(path, executable ? 0777 : 0666, &temporary);
  bool written = false;
  if (descriptor >= 0) {
    bool keeps_mode = old && !executable;
    // Changing the owner clears some bits of the mode, so it comes first.
    bool can_stand_in =
        !keeps_mode || (old->st_nlink == 1 && fchown(descriptor, old->st_uid, old->st_gid) == 0);
    written = file_write_all(descriptor, data) &&
              (!keeps_mode || fchmod(descriptor, old->st_mode & 07777) == 0);
    written =
        close_after(descriptor, written) &&
        (can_stand_in ? rename(text_string(&temporary), path) == 0 : overwrite(path, data, old));
    int cause = errno;
    if (!written || !can_stand_in)
      unlink(text_string(&temporary));
    errno = cause;
  } else if (errno == EACCES && old && !executable) {
    // The file is ours to write, but not its folder.
    written = overwrite(path, data, old);
  }
  text_free(&temporary);
  return written;
}

bool file_replace(const char *path, Str data, bool executable) {
  struct stat old;
  if (stat(path, &old) != 0)
    return write_and_rename(path, data, executable, NULL);
  if (!S_ISREG(old.st_mode)) { // a device or a pipe must not be replaced by a file
    int descriptor = open(path, O_WRONLY | O_CLOEXEC);
    return descriptor >= 0 && close_after(descriptor, file_write_all(descriptor, data));
  }
  char *target = realpath(path, NULL);
  bool written =
      target && access(target, W_OK) == 0 && write_and_rename(target, data, executable, &old);
  free(target);
  return written;
}

void file_remove(const char *path) {
  unlink(path);
}

bool file_divert_output(Diversion *self) {
  *self = (Diversion){descriptor_open_nameless(), dup(STDOUT_FILENO)};
  if (self->kept >= 0 && self->original >= 0 && dup2(self->kept, STDOUT_FILENO) >= 0)
    return true;
  descriptor_close(&self->kept);
  descriptor_close(&self->original);
  return false;
}

bool file_end_diversion(Diversion *self, Text *out) {
  bool is_read =
      lseek(self->kept, 0, SEEK_SET) == 0 && file_read_all(self->kept, SIZE_MAX / 2, out);
  dup2(self->original, STDOUT_FILENO);
  descriptor_close(&self->original);
  descriptor_close(&self->kept);
  return is_read;
}
