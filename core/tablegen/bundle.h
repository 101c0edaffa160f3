// All that was gathered for one file: digests, and what went wrong. It can pass between processes.
// A zeroed one is empty.
#pragma once

#include "support/diagnostic.h"

typedef struct {
  Str digest;
  const char *upstream; // the one dialect to take from it; NULL to take all but upstream's
} BundlePart;

// A mistake in a TableGen file, or a remark on it.
typedef struct {
  DiagnosticCode code;
  const char *path;
  size_t line, column; // from 0
  const char *message;
} Problem;

typedef Vec(Problem) Problems;

typedef struct {
  const char *path;
  uint64_t stamp; // from before it was read
} WatchedFile;

typedef struct {
  Vec(BundlePart) parts;
  Problems problems;
  Vec(WatchedFile) watched;
  const char *upstream_folder; // where MLIR's own files are
  const char *missing;         // what must be installed, or NULL
  bool lacks_definitions;      // because of a problem
  Arena arena;
} Bundle;

void bundle_free(Bundle *self);
// Unless it has the same already.
void problems_add(Problems *self, Arena *arena, Problem problem);
// The word at its place, or its whole line if it has no column.
Range problem_range(const Problem *self, const Source *source);
// Of its definitions alone; 0 if it has none.
uint64_t bundle_hash(const Bundle *self);

void bundle_write(Text *out, const Bundle *self, bool with_upstream);
// Its digests are borrowed from the text.
Bundle bundle_read(Str text);
