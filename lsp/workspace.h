// The symbols of the Toy and MLIR files in the client's folders. A zeroed workspace is empty.
//
// Files are read only when symbols are asked for, and again only when they have changed.
#pragma once

#include "open_file.h"

// A top-level symbol or one inside it.
typedef struct {
  SymbolKind kind;
  const char *name, *container;
  Position start, end;
} ListedSymbol;

typedef Vec(ListedSymbol) ListedSymbols;

typedef struct {
  const char *path, *uri;
  uint64_t stamp; // of its size and time
  ListedSymbols symbols;
  Arena arena;
} IndexedFile;

typedef struct {
  Vec(char *) folders;
  Vec(IndexedFile *) files;
} Workspace;

void workspace_free(Workspace *self);
// Both ignore a URI that is NULL or not a local folder's.
void workspace_add_folder(Workspace *self, const char *uri);
void workspace_remove_folder(Workspace *self, const char *uri);
// Visits its Toy and MLIR files, the nearest to the top first, until the clock is at the deadline.
void workspace_each_source(const Workspace *self, int64_t deadline,
                           void (*visit)(void *data, const char *path), void *data);
// Brings `files` up to date, as far as a short time allows; the next call goes on from there.
void workspace_scan(Workspace *self, Registry *registry, Encoding encoding);

// Updates the file's unit. Everything in the result lives in the arena.
ListedSymbols list_symbols(OpenFile *file, Arena *arena);
