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

static bool add_object(CommandLine *self, const char *folder, Str object) {
  const char *path = arena_printf(&self->arena, "%s/%zu.o", folder, self->words.count);
  arena_push(&self->arena, &self->words, path);
  return file_replace(path, object, false) ||
         complain("cannot write '%s': %s", path, strerror(errno));
}

static bool link_in(const char *folder, LinkKind kind, Str object, RuntimeObjects runtime,
                    Text *out) {
  static const char *const FLAGS_OF[] = {[LINK_EXECUTABLE] = "-lm -pthread -o",
                                         [LINK_SHARED] = "-shared -lm -pthread -o",
                                         [LINK_OBJECT] = "-r -nostdlib -o"};
  CommandLine self = {0};
  const char *linked = arena_printf(&self.arena, "%s/linked", folder);
  const char *compiler = getenv("CC");
  add_words(&self, compiler ? compiler : "");
  add_words(&self, self.words.count ? "" : "cc");
  bool succeeded = add_object(&self, folder, object);
  for (size_t i = 0; succeeded && i < runtime.count; i++)
    succeeded = add_object(&self, folder, runtime.items[i]);
  add_words(&self, FLAGS_OF[kind]);
  arena_push(&self.arena, &self.words, linked);
  succeeded =
      succeeded && run_compiler(&self) &&
      (file_read(linked, SIZE_MAX / 2, out) || complain("'%s' made no file", self.words.items[0]));
  arena_free(&self.arena);
  return succeeded;
}

bool link_objects(LinkKind kind, Str object, RuntimeObjects runtime, Text *out) {
  Text folder = {0};
  unsigned held = interruptions_hold(); // until the folder is gone again
  bool has_folder = folder_make_temporary(&folder, "toyc-") ||
                    complain("cannot make '%s': %s", folder.items, strerror(errno));
  bool succeeded = has_folder && link_in(folder.items, kind, object, runtime, out);
  if (has_folder)
    folder_remove(folder.items);
  interruptions_release(held);
  text_free(&folder);
  return succeeded;
}
