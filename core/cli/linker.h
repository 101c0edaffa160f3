// Links through the system's C compiler.
#pragma once

#include "native/native.h"

typedef enum { LINK_EXECUTABLE, LINK_SHARED, LINK_OBJECT } LinkKind;

// False after a message.
bool link_objects(LinkKind kind, Str object, RuntimeObjects runtime, Text *out);
