#include "driver/tool.h"

#include "platform/clock.h"
#include "platform/folder.h"
#include "platform/process.h"
#include "support/limits.h"
#include "support/source.h"

#include <errno.h>

enum { LONGEST_MESSAGE = 400 };

static const char *find_in_subfolders(Arena *arena, const char *path, const char *name) {
  Folder *folder = folder_open(path);
  const char *best = NULL;
  for (FolderEntry entry; folder && (entry = folder_next(folder)).name;) {
    const char *found =
        process_find_in(arena, str_from(arena_printf(arena, "%s/%s", path, entry.name)), name);
    if (found && (!best || strcmp(found, best) < 0)) // a folder's own order is arbitrary
      best = found;
  }
  if (folder)
    folder_close(folder);
  return best;
}

static const char *find_in_project(Arena *arena, Str root, const char *name) {
  static const char *const FOLDERS[] = {"build/bin", "build/tools", "bazel-bin/tools"};
  const char *found = NULL;
  for (size_t i = 0; !found && i < COUNT_OF(FOLDERS); i++)
    found = process_find_in(
        arena, str_from(arena_printf(arena, "%.*s/%s", STR_ARG(root), FOLDERS[i])), name);
  return found ? found
               : find_in_subfolders(arena, arena_printf(arena, "%.*s/build/tools", STR_ARG(root)),
                                    name);
}

const char *tool_find(Arena *arena, const char *name, const char *beside, const char *llvm_folder) {
  if (strchr(name, '/'))
    return process_is_program(name) ? name : NULL;
  const char *found = NULL;
  Str root = folder_around(arena, beside);
  // Anyone may have put a build folder in a place like /tmp.
  for (; !found && root.length; root.length -= root.length > 0) {
    if (!folder_is_shared(arena_string(arena, root)))
      found = find_in_project(arena, root, name);
    while (root.length && root.data[root.length - 1] != '/')
      root.length--;
  }
  found = found ? found : process_find_on_path(arena, name);
  return found ? found : process_find_in(arena, str_from(llvm_folder), name);
}

// Its first error, or else the first thing that it said. A place in its input comes first, as
// `line:column: `.
static const char *first_complaint(const Tool *self, Arena *arena, const Child *child) {
  Str errors = str_trim(text_str(&child->errors.text));
  size_t at = str_find(errors, "error: ");
  at = at < errors.length ? at : 0;
  size_t start = line_start_before(errors, at), end = line_end_after(errors, at);
  Str line = str_slice(errors, start, MIN(end, start + LONGEST_MESSAGE));
  if (child->status.signal) {
    size_t assertion = str_find(errors, "Assertion");
    Str cause = str_slice(errors, assertion, line_end_after(errors, assertion));
    return arena_printf(arena, "%s crashed (%s)%s%.*s", self->name,
                        process_signal_name(child->status.signal), cause.length ? ": " : "",
                        (int)MIN(cause.length, LONGEST_MESSAGE), cause.data);
  }
  if (!line.length)
    return arena_printf(arena, "%s ended with status %d, and no message", self->name,
                        child->status.code);
  if (!str_starts_with(line, "<stdin>:") || at - start + strlen("error: ") > line.length)
    return arena_string(arena, line);
  return arena_printf(arena, "%.*s%.*s", STR_ARG(str_slice(line, strlen("<stdin>:"), at - start)),
                      STR_ARG(str_after(line, at - start + strlen("error: "))));
}

ToolRun tool_run(const Tool *self, Arena *arena, Words flags, Str input) {
  const char **arguments = ARENA_ARRAY(arena, const char *, flags.count + 2);
  arguments[0] = self->path;
  memory_copy(arguments + 1, flags.items, flags.count * sizeof *arguments);
  ToolRun run = {0};
  Child child;
  int64_t start = clock_microseconds();
  if (!child_start_program(&child, arguments, input, false)) {
    run.error = arena_printf(arena, "cannot start %s: %s", self->name, strerror(errno));
    return run;
  }
  ChildEnd end = child_finish(&child, LIMIT_STAGE_BYTES, self->seconds);
  run.microseconds = clock_microseconds() - start;
  if (end == CHILD_WAS_LATE)
    run.error = arena_printf(arena, "%s was stopped after %lld s; --timeout sets the limit",
                             self->name, (long long)self->seconds);
  else if (end == CHILD_FLOODED)
    run.error = arena_printf(arena, "%s was stopped at the limit of %d MiB of output", self->name,
                             LIMIT_STAGE_BYTES >> 20);
  else if (child.status.code)
    run.error = first_complaint(self, arena, &child);
  run.output = child.output.text;
  child.output.text = (Text){0};
  child_free(&child);
  return run;
}
