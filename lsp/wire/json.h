// cJSON, with its traps closed. The getters take NULL and values of the wrong type.
#pragma once

#include "driver/json_text.h"
#include "support/text.h"

#include <cJSON.h>

typedef cJSON Json;

#define EACH_JSON(item, array) \
  for (const Json *item = cJSON_IsArray(array) ? (array)->child : NULL; item; item = item->next)

// Makes cJSON use the allocator that never returns NULL.
void json_init(void);
// Until the next json_init, values live in the arena, and deleting them does nothing.
void json_allocate_from(Arena *arena);

// Overwrites the text. NULL if it is not one JSON value.
Json *json_parse(char *text, size_t length);
// Always valid UTF-8.
void json_print(Text *out, const Json *value);

// The member at a path such as "textDocument.uri". NULL if it is absent or null.
const Json *json_get(const Json *object, const char *path);
const char *json_get_string(const Json *object, const char *path);
bool json_is_true(const Json *object, const char *path);
// False unless the member is a whole number.
bool json_get_integer(const Json *object, const char *path, int64_t *value);
bool json_array_has(const Json *array, const char *string);
// A string's bytes, NULs included.
Str json_text(const Json *string, Arena *arena);

// Takes the text, which must be JSON. For long runs of numbers, which cJSON prints slowly.
Json *json_from_printed(Text *text);

// These take the value and return it. Keys are not copied; dots in them mean nothing.
Json *json_set(Json *object, const char *key, Json *value);
Json *json_replace(Json *object, const char *key, Json *value);
Json *json_push(Json *array, Json *value);

Json *json_set_object(Json *object, const char *key);
Json *json_set_array(Json *object, const char *key);
Json *json_push_object(Json *array);
// Leaves out a NULL string.
void json_set_string(Json *object, const char *key, const char *string);
void json_set_integer(Json *object, const char *key, int64_t value);
void json_set_bool(Json *object, const char *key, bool value);
