// The dialects that each open file gets from TableGen. They are gathered by a child process, so
// that typing goes on meanwhile.
#pragma once

#include "tablegen/library.h"

// Files with the same definitions share one.
typedef struct {
  uint64_t key;
  size_t users;
  Library *library;
  bool lacks_definitions;
  Text for_toyc;    // the project's part of its bundle; empty if it has none
  char *saved_path; // of that text, once toyc has needed it
} SharedLibrary;

// A zeroed one has only the built-in dialects, and has yet to look for others.
typedef struct {
  SharedLibrary *shared;
  Bundle facts; // of the latest gathering, without its digests
  Arena arena;
  Words wanted;
  bool has_looked, is_stale;
  bool was_early;        // the gathering has started without knowing what is wanted
  struct Job *gathering; // or NULL
  int64_t hold;          // until then, the first answers wait for it; or 0
} FileDialects;

typedef struct {
  Vec(SharedLibrary *) libraries;
  Arena arena;
  Words marked; // the paths of the files that have our diagnostics
  bool has_told_what_is_missing;
} Dialects;
