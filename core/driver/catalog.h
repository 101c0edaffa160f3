// The passes that a compiler has, with their options: ours, or those in another tool's help.
#pragma once

#include "support/text.h"

typedef struct CatalogEntry CatalogEntry;
typedef Vec(CatalogEntry) Catalog;

struct CatalogEntry {
  const char *name, *summary;
  const char *aliases; // separated by spaces, or NULL
  Catalog options;
};

Catalog catalog_of_own_passes(Arena *arena);
Catalog catalog_of_help(Arena *arena, Str help);
// By its name or an alias; NULL for an unknown one.
const CatalogEntry *catalog_find(Catalog self, Str name);
