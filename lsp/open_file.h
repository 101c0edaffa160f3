// A text that the client has open, or one that was read from the disk to answer a request.
#pragma once

#include "ide/ide.h"
#include "wire/positions.h"

typedef struct {
  char *uri, *decoded_uri;
  int64_t version;
  Unit *unit;
  Positions positions;
  bool is_from_disk; // and so has no version
  bool is_published; // whether the client has this version's diagnostics
} OpenFile;

typedef Vec(OpenFile *) OpenFiles;

OpenFile *open_file_new(Registry *registry, const char *uri, Language language, Str text,
                        Encoding encoding);
// NULL if the URI names no file that can be read; `problem` then says why.
OpenFile *open_file_read(Registry *registry, const char *uri, Encoding encoding,
                         const char **problem);
void open_file_delete(OpenFile *self);
void open_file_edit(OpenFile *self, Range range, Str replacement);

// NULL if it is not open.
OpenFile *open_files_find(const OpenFiles *self, const char *uri);
void open_files_close(OpenFiles *self, OpenFile *file);

const char *language_id(Language language);

Json *json_from_location(OpenFile *file, Range range);
// An array of TextEdits, and a WorkspaceEdit that holds one.
Json *json_from_edits(OpenFile *file, Edits edits);
Json *json_from_workspace_edit(OpenFile *file, Edits edits);
