// Links through the system's C compiler.
#pragma once

#include "support/text.h"

typedef enum { LINK_EXECUTABLE, LINK_SHARED, LINK_OBJECT } LinkKind;

// `threads` is a second object file, or empty. False after a message.
bool link_objects(LinkKind kind, Str object, Str threads, Text *out);
