#include "cli/linker.h"

#include "cli/options.h"
#include "platform/events.h"
#include "platform/file.h"
#include "platform/folder.h"

#include <errno.h>

typedef struct {
  Arena arena;
  Vec(const char *) words;
} CommandLine;

// Split at spaces, as make does with $CC. No shell sees it.
static void add_words(CommandLine *self, const char *words) {
  while (*(words += strspn(words, " \t"))) {
    size_t length = strcspn(words, " \t");
    arena_push(&self->arena, &self->words, arena_string(&self->arena, (Str){words, length}));
    words += length;
  }
}

static bool run_compiler(CommandLine *self) {
  arena_push(&self->arena, &self->words, NULL);
  const char *name = self->words.items[0];
  ProcessStatus status;
  if (!process_run(self->words.items, &status))
    return complain(
        "cannot link, since the C compiler '%s' did not start: %s; install one, or name it in CC",
        name, strerror(errno));
  return !status.code || complain("linking with '%s' failed", name);
}

static bool add_object(CommandLine *self, char *path, Str object) {
  arena_push(&self->arena, &self->words, path);
  return file_replace(path, object, false) ||
         complain("cannot write '%s': %s", path, strerror(errno));
}

static bool link_in(const char *folder, LinkKind kind, Str object, Str threads, Text *out) {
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
  succeeded = succeeded && run_compiler(&self) &&
              (file_read(paths[2], SIZE_MAX / 2, out) ||
               complain("'%s' made no file", self.words.items[0]));
  arena_free(&self.arena);
  return succeeded;
}

bool link_objects(LinkKind kind, Str object, Str threads, Text *out) {
  Text folder = {0};
  unsigned held = interruptions_hold(); // until the folder is gone again
  bool has_folder = folder_make_temporary(&folder, "toyc-") ||
                    complain("cannot make '%s': %s", folder.items, strerror(errno));
  bool succeeded = has_folder && link_in(folder.items, kind, object, threads, out);
  if (has_folder)
    folder_remove(folder.items);
  interruptions_release(held);
  text_free(&folder);
  return succeeded;
}
