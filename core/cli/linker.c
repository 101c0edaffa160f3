#include "cli/linker.h"

#include "cli/options.h"
#include "platform/file.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
  Arena arena;
  Vec(char *) words;
} CommandLine;

// Split at spaces, as make does with $CC. No shell sees it.
static void add_words(CommandLine *self, const char *words) {
  while (*(words += strspn(words, " \t"))) {
    size_t length = strcspn(words, " \t");
    arena_push(&self->arena, &self->words, arena_string(&self->arena, (Str){words, length}));
    words += length;
  }
}

static bool run_compiler(CommandLine *self, const sigset_t *signals) {
  arena_push(&self->arena, &self->words, NULL);
  const char *name = self->words.items[0];
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, signals);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
  pid_t child;
  int status = 0, error = posix_spawnp(&child, name, NULL, &attributes, self->words.items, environ);
  posix_spawnattr_destroy(&attributes);
  if (error)
    return complain(
        "cannot link, since the C compiler '%s' did not start: %s; install one, or name it in CC",
        name, strerror(error));
  while (waitpid(child, &status, 0) < 0 && errno == EINTR)
    continue;
  return (WIFEXITED(status) && WEXITSTATUS(status) == 0) ||
         complain("linking with '%s' failed", name);
}

static bool add_object(CommandLine *self, char *path, Str object) {
  arena_push(&self->arena, &self->words, path);
  return file_replace(path, object, false) ||
         complain("cannot write '%s': %s", path, strerror(errno));
}

static bool link_in(const char *folder, const sigset_t *signals, LinkKind kind, Str object,
                    Str threads, Text *out) {
  static const char *const FLAGS_OF[] = {[LINK_EXECUTABLE] = "-lm -pthread -o",
                                         [LINK_SHARED] = "-shared -lm -pthread -o",
                                         [LINK_OBJECT] = "-r -nostdlib -o"};
  CommandLine self = {0};
  char *paths[] = {arena_printf(&self.arena, "%s/program.o", folder),
                   arena_printf(&self.arena, "%s/threads.o", folder),
                   arena_printf(&self.arena, "%s/linked", folder)};
  const char *compiler = getenv("CC");
  add_words(&self, compiler ? compiler : "");
  add_words(&self, self.words.count ? "" : "cc");
  bool succeeded = add_object(&self, paths[0], object) &&
                   (!threads.length || add_object(&self, paths[1], threads));
  add_words(&self, FLAGS_OF[kind]);
  arena_push(&self.arena, &self.words, paths[2]);
  succeeded = succeeded && run_compiler(&self, signals) &&
              (file_read(paths[2], SIZE_MAX / 2, out) ||
               complain("'%s' made no file", self.words.items[0]));
  for (size_t i = 0; i < COUNT_OF(paths); i++)
    unlink(paths[i]);
  arena_free(&self.arena);
  return succeeded;
}

bool link_objects(LinkKind kind, Str object, Str threads, Text *out) {
  const char *temporary = getenv("TMPDIR");
  Text folder = {0};
  text_printf(&folder, "%s/toyc-XXXXXX", temporary && *temporary ? temporary : "/tmp");
  // An interruption waits until the folder is gone again.
  sigset_t interruptions, before;
  sigemptyset(&interruptions);
  sigaddset(&interruptions, SIGINT);
  sigaddset(&interruptions, SIGTERM);
  sigprocmask(SIG_BLOCK, &interruptions, &before);
  bool has_folder =
      mkdtemp(folder.items) || complain("cannot make '%s': %s", folder.items, strerror(errno));
  bool succeeded = has_folder && link_in(folder.items, &before, kind, object, threads, out);
  if (has_folder)
    rmdir(folder.items);
  sigprocmask(SIG_SETMASK, &before, NULL);
  text_free(&folder);
  return succeeded;
}
