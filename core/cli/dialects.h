// The dialects that the command line and `toy.json` give a file.
#pragma once

#include "cli/options.h"
#include "tablegen/library.h"

// With those of upstream that are `wanted`, if upstream is asked for; `asks_upstream` learns of
// that. NULL after a message. What is wrong in the files is reported unless `is_quiet`.
Library *dialects_for_file(const Options *options, const char *name, Words wanted, bool is_quiet,
                           bool *asks_upstream);
