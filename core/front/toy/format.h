// The Toy formatter. It changes only the white space between tokens.
#pragma once

#include "support/text.h"

// One level of indentation in the standard style.
#define TOY_INDENT "  "

// The text must have no syntax errors. Its byte order mark and its kind of line end are kept.
void toy_format(Text *out, Str text);
// The same with another level, such as a tab. What lines up under a bracket does so with spaces.
void toy_format_indented(Text *out, Str text, const char *level);
