// The user's settings, in the section `toy`.
#pragma once

#include "wire/json.h"

typedef struct {
  bool shape_hints, value_hints, optimize;
  double timeout_seconds, max_output_bytes;
} Settings;

extern const Settings DEFAULT_SETTINGS;

// Takes the section, or an object that holds it. A setting that is absent or wrong keeps its value;
// each wrong one adds a line to `problems`.
void settings_read(Settings *self, const Json *json, Text *problems);
// Whether the JSON is the section with any setting in it, or an object that holds the section.
bool settings_are_in(const Json *json);
