#pragma once

#include "driver/json_text.h"
#include "ir/text/printer.h"
#include "support/diagnostic.h"

void json_add_text(cJSON *object, const char *key, Str text);
// As `toyc check --format=json` lists them.
void json_add_diagnostics(cJSON *list, const char *file, const Source *source,
                          const Diagnostics *diagnostics);
// The same as JSON text, without a value being made for a plain word.
void json_print_text(Text *out, Str text);
// Each as `[line, start, end]`.
void json_add_origins(cJSON *object, const char *key, Origins origins, bool keeps_empty);
// Adds the value as one line, and deletes it.
void json_add_line(Text *out, cJSON *value);
// Writes the value on one line, and deletes it. False after a message.
bool json_write(const char *path, cJSON *value);
