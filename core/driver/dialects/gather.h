// Finds and evaluates the TableGen files that a source file needs.
#pragma once

#include "driver/project.h"
#include "tablegen/bundle.h"

// All paths are absolute.
typedef struct {
  const char *file;
  Words td, include;
  bool upstream;
  Words wanted;    // the dialects that the file uses and that we lack, in whole or in part
  bool is_guess;   // `td` is the workspace, in which nobody has asked for anything
  bool is_shallow; // nothing below those folders is searched
} DialectQuery;

// Adds what `toy.json` says.
void dialect_query_follow(DialectQuery *self, Arena *arena, const Project *project);
// This can take seconds while the cache is cold.
Bundle dialects_gather(const DialectQuery *query);
