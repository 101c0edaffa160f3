// Ops, types and attributes that have no record. They are mistakes where all of their dialect is
// known, and else a reason to load it.
#pragma once

#include "ir/text/reader.h"

void reader_meet_unknown_op(Reader *self, Range range, Str name, bool may_be_bare);
// The name has its `!` or `#`.
// Says whether that was an error.
bool reader_meet_unknown_value(Reader *self, Range range, Str name);
