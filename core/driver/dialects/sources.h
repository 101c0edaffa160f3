// A quick look at TableGen files, to tell which of them must be evaluated for a dialect.
#pragma once

#include "support/map.h"
#include "support/text.h"

// A class or def, and the names in what it derives from.
typedef struct {
  Str name;
  bool is_class;
  Vec(Str) parents;
} TdEntry;

typedef struct {
  Str def, name;
} TdDialect;

typedef struct TdFile TdFile;
typedef Vec(TdFile *) TdFiles;

struct TdFile {
  const char *path;
  uint64_t stamp; // from before it was read
  Words includes; // as they are written
  Vec(TdEntry) entries;
  Vec(TdDialect) dialects;
  bool has_defm; // which defines what we cannot see

  TdFiles included; // those that are in the index
  Words folders;    // in which they are found
};

// A zeroed one is empty.
typedef struct {
  Arena arena;
  TdFiles files;
  Map by_path;
  size_t bytes;
} TdIndex;

void td_index_free(TdIndex *self);
// Reads a file, unless it has done so. NULL if it cannot.
TdFile *td_index_add(TdIndex *self, const char *path);
// The `.td` files in a folder and, down to a depth, below it. The search has a limit, so it starts
// around the file `near`. It passes over copies of the files in the folder `installed`.
void td_index_add_folder(TdIndex *self, const char *folder, size_t depth, const char *near,
                         const char *installed);
// Finds each include in the folders, or else by the ends of the paths that the index has.
void td_index_resolve(TdIndex *self, Words folders, const char *installed);

// The file, and all that it includes in turn.
TdFiles td_file_closure(TdFile *self, Arena *arena);
// The files that define something of a class which names this def or class, directly or not.
TdFiles td_index_users(TdIndex *self, Str name, Arena *arena);
// Greater for a path that lies nearer to the file.
size_t path_nearness(const char *path, const char *file);
