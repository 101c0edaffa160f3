// The passes of the tools that have been asked for theirs.
#pragma once

#include "driver/catalog.h"

typedef struct {
  const char *path;
  uint64_t stamp; // of the program when it was asked
  Catalog passes;
} ToolCatalog;

typedef struct {
  Arena arena;
  Vec(ToolCatalog) list;
} Catalogs;
