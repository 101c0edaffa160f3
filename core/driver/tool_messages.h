// Reads what a tool has written to its standard error.
#pragma once

#include "support/diagnostic.h"

// `path:line:column: kind: text`. All but the text may be missing.
typedef struct {
  Str path, kind, text;
  size_t line, column;
} ToolMessage;

// Takes the first line off the text.
ToolMessage tool_message_take(Str *rest);

// Adds the errors and warnings that lie in the source, which the tool calls `path`. Notes about
// other places, such as FileCheck's input, quote their line. Returns how many errors it added.
size_t tool_messages_read(Diagnostics *out, Str errors, const char *path, const Source *source);
// All its warnings, one to an entry. A place in its standard input comes first, as `line:column: `.
Words tool_messages_warnings(Arena *arena, Str errors);
// Likewise its first error, or else the first thing that it said; NULL if it was silent.
const char *tool_messages_complaint(Arena *arena, Str errors);
