// libFuzzer target: `toy.json`.
#include "driver/project.h"

#include "mutator.h"

static void check_project_paths(Words paths, bool may_have_any) {
  CHECK(may_have_any || !paths.count);
  VEC_EACH (path, &paths)
    CHECK(**path == '/' && !strstr(*path, "/../") && !strstr(*path, "/./") && !strstr(*path, "//"));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Project project = project_of_text("/a/b/toy.json", (Str){(const char *)data, size});
  Text shown = {0};
  VEC_EACH (each, &project.diagnostics.list) {
    const Diagnostic *diagnostic = *each;
    CHECK(diagnostic->range.start <= diagnostic->range.end && diagnostic->range.end <= size);
    CHECK(diagnostic->fix.range.start <= diagnostic->fix.range.end &&
          diagnostic->fix.range.end <= size);
    render_diagnostic(&shown, diagnostic, &(RenderOptions){&project.source, "toy.json", false});
  }
  bool is_correct = !diagnostics_error_count(&project.diagnostics);
  check_project_paths(project.td, is_correct && project.names_td);
  check_project_paths(project.include, is_correct);
  check_project_paths(project.tools, is_correct);
  CHECK(!project.upstream || (is_correct && project.names_upstream));
  text_free(&shown);
  project_free(&project);
  if (failed_checks)
    abort();
  return 0;
}
