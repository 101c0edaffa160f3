// The values that the text defines further on. An opaque op cannot say whether a name that is new
// there is one that it defines, or one that it uses early, so the reader looks ahead.
#pragma once

#include "ir/text/reader.h"

// Whether a later definition of the value that comes next can be seen from here. With
// `in_later_block`, only one that comes after a label does.
bool reader_defines_later(Reader *self, bool in_later_block);
