// Runs llvm-tblgen, and keeps what was digested of its output in the user's cache folder.
#pragma once

#include "tablegen/bundle.h"

typedef struct {
  Bundle *bundle;       // learns of problems and of the files that were read
  const char *program;  // NULL if it is missing
  const char *upstream; // the folder with MLIR's `.td` files; likewise
  const char *cache;    // NULL if there is none to write to
  Text temporary;
} Evaluator;

Evaluator evaluator_new(Bundle *bundle);
void evaluator_free(Evaluator *self);
// Whether an `include` names one of our own files, such as `toy/Toy.td`.
bool include_is_built_in(const char *include, int (*compare)(const char *, const char *));
// A folder with those; NULL if none can be written.
const char *evaluator_built_in_folder(Evaluator *self);
bool evaluator_has_loaded(Evaluator *self, const char *path);
// The digest of a file, in the bundle's arena. After an error, which is reported unless `is_quiet`,
// it is the last good one; empty if there is none.
Str evaluator_digest(Evaluator *self, const char *path, Words include, bool is_quiet);
