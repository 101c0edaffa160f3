#pragma once

#include "support/text.h"

#include <cJSON.h>

// JSON must be valid UTF-8, and source text need not be.
void json_add_text(cJSON *object, const char *key, Str text);
// Writes the value on one line, and deletes it. False after a message.
bool json_write(const char *path, cJSON *value);
