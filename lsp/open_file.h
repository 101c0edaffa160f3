// A text that the client has open, or one that was read from the disk to answer a request.
#pragma once

#include "driver/run_line.h"
#include "ide/ide.h"
#include "jobs/listing.h"
#include "loading/dialects.h"
#include "wire/positions.h"

// What toyc has said about places in the text. An edit drops them.
typedef struct {
  Range range;
  const char *text;
} FileNote;

typedef struct {
  Arena arena;
  Vec(FileNote) list;
} FileNotes;

void notes_add(FileNotes *self, Range range, const char *text);
void notes_clear(FileNotes *self);

typedef struct {
  char *uri, *decoded_uri;
  char *path; // made up, if the URI names no file of this machine
  int64_t version;
  Unit *unit;
  Positions positions;
  bool is_from_disk; // and so has no version
  bool is_published; // whether the client has this version's diagnostics
  bool is_unread;    // its text is left empty

  bool is_tablegen; // likewise: only its place counts, and what is saved
  FileDialects dialects;

  char *tool; // the path of the one that its passes were last shown with, or NULL
  uint64_t tool_stamp, latest_tool_stamp;
  Diagnostics from_tool;
  Diagnostics faults; // of the latest run with checks, until the next edit
  Listing listing;
  FileNotes remarks; // of the latest list of passes
  FileNotes times;   // of the latest profile
} OpenFile;

typedef Vec(OpenFile *) OpenFiles;

OpenFile *open_file_new(Registry *registry, const char *uri, Language language, Str text,
                        Encoding encoding);
// NULL if the URI names no file that can be read; `problem` then says why.
OpenFile *open_file_read(Registry *registry, const char *uri, Encoding encoding,
                         const char **problem);
// An unread one for a folder, or a file that is too large for a source; else NULL.
OpenFile *open_file_of_log(Registry *registry, const char *uri);
void open_file_delete(OpenFile *self);
void open_file_edit(OpenFile *self, Range range, Str replacement);

// Of the project's dialects, which toyc is given.
uint64_t open_file_dialects_key(const OpenFile *self);
// As many as get lenses.
RunLines open_file_run_lines(const OpenFile *self, Arena *arena);

// NULL if it is not open.
OpenFile *open_files_find(const OpenFiles *self, const char *uri);
void open_files_close(OpenFiles *self, OpenFile *file);

const char *language_id(Language language);

Json *json_from_location(OpenFile *file, Range range);
Json *json_from_home(Arena *arena, Home home);
// An array of TextEdits, and a WorkspaceEdit that holds one.
Json *json_from_edits(OpenFile *file, Edits edits);
Json *json_from_workspace_edit(OpenFile *file, Edits edits);
