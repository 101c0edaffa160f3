// Users' text inside JSON, for toyc and the server alike.
#pragma once

#include "support/str.h"

#include <cJSON.h>

// A string. JSON must be valid UTF-8, and source text need not be.
cJSON *json_from_text(Str text);
