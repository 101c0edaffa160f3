// `toy.json`: where a project keeps its TableGen and its tools.
#pragma once

#include "support/diagnostic.h"

typedef struct {
  const char *path;         // of the file; NULL if there is none
  uint64_t stamp;           // from before it was read
  Words td, include, tools; // absolute
  bool names_td, names_upstream, upstream;
  Source source;
  Diagnostics diagnostics; // in that source; after an error, nothing of the file counts
  Arena arena;
} Project;

// The one in a file's folder, or the nearest above.
Project project_find(const char *file);
// `path` is absolute.
Project project_of_text(const char *path, Str text);
void project_free(Project *self);
