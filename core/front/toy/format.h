// The Toy formatter. It changes only the white space between tokens.
#pragma once

#include "support/text.h"

// The text must have no syntax errors. Its byte order mark and its kind of line end are kept.
void toy_format(Text *out, Str text);
