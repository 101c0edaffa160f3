#include "cli/dialects.h"

#include "cli/input.h"
#include "driver/dialects/gather.h"
#include "platform/file.h"
#include "platform/folder.h"
#include "support/limits.h"

#include <errno.h>

// False if there is an error among them.
static bool report_problems(Problems problems) {
  bool is_right = true;
  VEC_EACH (problem, &problems) {
    if (problem->code == CODE_SKIPPED_RULE) // apply-rules says so where it matters
      continue;
    Text text = {0};
    Source source;
    Diagnostics one = {0};
    bool is_read = file_read(problem->path, LIMIT_SOURCE_BYTES, &text);
    source_init(&source, text_str(&text));
    diagnostics_add(&one, problem->code, problem_range(problem, &source), "%s", problem->message);
    if (is_read)
      report_diagnostics(problem->path, &source, &one);
    else
      complain("cannot read '%s': %s", problem->path, strerror(errno));
    is_right &= !diagnostics_error_count(&one);
    diagnostics_free(&one);
    source_free(&source);
    text_free(&text);
  }
  return is_right;
}

static Words made_absolute(Arena *arena, Words paths) {
  Words absolute = {0};
  VEC_EACH (path, &paths)
    arena_push(arena, &absolute, folder_absolute_path(arena, *path));
  return absolute;
}

// The language server has gathered them already, and toyc is to see the same.
static Library *read_gathered(const char *path) {
  Text text = {0};
  bool is_read = file_read(path, LIMIT_TABLEGEN_BYTES, &text) ||
                 complain("cannot read '%s': %s", path, strerror(errno));
  Bundle bundle = bundle_read(text_str(&text));
  Library *library = is_read ? library_new(&bundle) : NULL;
  bundle_free(&bundle);
  text_free(&text);
  return library;
}

static Library *load(const DialectQuery *query, bool is_quiet) {
  Bundle bundle = query->td.count || (query->upstream && query->wanted.count)
                      ? dialects_gather(query)
                      : (Bundle){0};
  if (bundle.missing && (!is_quiet || !query->td.count))
    warn("%s", bundle.missing);
  Library *library = is_quiet || report_problems(bundle.problems) ? library_new(&bundle) : NULL;
  bundle_free(&bundle);
  if (!library || is_quiet || report_problems(library->problems))
    return library;
  library_delete(library);
  return NULL;
}

Library *dialects_for_file(const Options *options, const char *name, Words wanted, bool is_quiet,
                           bool *asks_upstream) {
  if (options->gathered)
    return read_gathered(options->gathered);
  Arena arena = {0};
  Project project = project_find(name);
  DialectQuery query = {folder_absolute_path(&arena, name), made_absolute(&arena, options->td),
                        made_absolute(&arena, options->include), .wanted = wanted};
  dialect_query_follow(&query, &arena, &project);
  *asks_upstream = query.upstream |= options->upstream;
  if (project.path && !is_quiet)
    report_diagnostics(project.path, &project.source, &project.diagnostics);
  Library *library = diagnostics_error_count(&project.diagnostics) ? NULL : load(&query, is_quiet);
  project_free(&project);
  arena_free(&arena);
  return library;
}
