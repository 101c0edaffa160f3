// toyc test: runs the RUN lines of a lit test.
#include "cli/commands.h"
#include "cli/input.h"
#include "cli/json.h"
#include "cli/output.h"
#include "driver/lit_test.h"
#include "platform/file.h"
#include "platform/folder.h"
#include "platform/process.h"
#include "support/path.h"

#include <errno.h>

// The commands read the file itself if it holds the text, so that they find what lies beside it.
static bool place_text(RunPaths *paths, Arena *arena, Str text, const char *folder) {
  Text saved = {0};
  FileFacts facts;
  bool is_saved = folder_examine_file(paths->file, &facts) && facts.is_regular &&
                  file_read(paths->file, text.length, &saved) && str_equal(text_str(&saved), text);
  text_free(&saved);
  paths->temporary = arena_printf(arena, "%s/%s.tmp", folder, path_base_name(paths->file));
  paths->copy = is_saved ? NULL : arena_printf(arena, "%s/%s", folder, path_base_name(paths->file));
  return is_saved || file_replace(paths->copy, text, false) ||
         complain("cannot write '%s': %s", paths->copy, strerror(errno));
}

// As with lit, the first line that fails ends the test.
static bool run_lines(const Options *options, const LitTest *test, Diagnostics *found) {
  Arena *arena = &found->arena;
  Str text = source_str(test->source);
  RunLines lines = {0};
  if (!options->run_line)
    lines = run_lines_read(arena, text, test->paths, SIZE_MAX);
  if (!lines.count)
    arena_push(arena, &lines, run_line_find(arena, text, test->paths, MAX(options->run_line, 1)));
  VEC_EACH (line, &lines)
    if (!lit_line_run(test, line, found))
      return false;
  return true;
}

static bool test_input(const Options *options, const Input *input, Diagnostics *found) {
  Arena *arena = &found->arena;
  LitTest test = {{.file = folder_absolute_path(arena, input->name)},
                  unit_source(input->unit),
                  process_own_path(arena, options->invoked_as),
                  options->timeout};
  Text folder = {0};
  if (!folder_make_temporary(&folder, "toyc-test-")) {
    complain("cannot make '%s': %s", text_string(&folder), strerror(errno));
    text_free(&folder);
    return false;
  }
  const char *before = folder_absolute_path(arena, ".");
  folder_enter(path_beside(arena, test.paths.file, "."));
  bool passes = place_text(&test.paths, arena, source_str(test.source), text_string(&folder)) &&
                run_lines(options, &test, found);
  folder_enter(before);
  folder_remove(text_string(&folder));
  text_free(&folder);
  return passes;
}

int command_test(const Options *options) {
  Input input;
  if (!input_open(&input, options, options->files.items[0]))
    return EXIT_FAILURE;
  Diagnostics found = {0};
  bool passes = test_input(options, &input, &found);
  if (options->is_json) {
    cJSON *list = cJSON_CreateArray();
    json_add_diagnostics(list, input.name, unit_source(input.unit), &found);
    passes &= json_write(options->output, list);
  } else {
    input_report(&input, &found, PHASE_SHAPES);
    passes = passes &&
             output_write(options->output,
                          str_from(arena_printf(&found.arena, "%s: passed\n", input.name)), false);
  }
  diagnostics_free(&found);
  input_close(&input);
  return passes ? EXIT_SUCCESS : EXIT_FAILURE;
}
