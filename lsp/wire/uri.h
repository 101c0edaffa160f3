// URIs and their percent-encoding.
#pragma once

#include "support/text.h"

// Clients differ in what they encode and in how they start a file's URI, so URIs are compared in
// this form.
const char *uri_decode(Arena *arena, const char *uri);
// NULL unless it names a file of this machine.
const char *uri_to_path(Arena *arena, const char *uri);
const char *uri_from_path(Arena *arena, const char *path);
// The last part of a path or a decoded URI; never empty.
const char *uri_base_name(const char *decoded);
