#include "wire/json.h"

#include "support/number.h"
#include "support/unicode.h"

#include <math.h>

// cJSON's strings end at a NUL, so inside them this byte, which UTF-8 never uses, stands for one.
#define NUL_STAND_IN '\xC0'

enum { ESCAPE_LENGTH = sizeof "\\u0000" - 1 };

static void *allocate(size_t size) {
  return memory_resize(NULL, size, 1);
}

void json_init(void) {
  cJSON_InitHooks(&(cJSON_Hooks){allocate, free});
}

static Arena *lender; // cJSON's hooks can be given no argument

static void *borrow(size_t size) {
  return arena_allocate(lender, size);
}

static void keep(void *memory) {
  (void)memory;
}

void json_allocate_from(Arena *arena) {
  lender = arena;
  cJSON_InitHooks(&(cJSON_Hooks){borrow, keep});
}

static void replace_bytes(char *text, size_t length, char from, char to) {
  for (char *at = text; (at = memchr(at, from, length - (size_t)(at - text)));)
    *at++ = to;
}

// The code unit of a `\uXXXX` that starts the text.
static bool read_escape(Str text, uint64_t *unit) {
  if (text.length < ESCAPE_LENGTH || !str_starts_with(text, "\\u"))
    return false;
  char hex[] = {'0', 'x', text.data[2], text.data[3], text.data[4], text.data[5]};
  return number_parse_unsigned((Str){hex, sizeof hex}, unit);
}

static bool is_surrogate(uint64_t unit) {
  return unit >= 0xD800 && unit <= 0xDFFF;
}

static bool starts_with_pair(Str text) {
  uint64_t high, low;
  return read_escape(text, &high) && read_escape(str_after(text, ESCAPE_LENGTH), &low) &&
         high >> 10 == 0xD800 >> 10 && low >> 10 == 0xDC00 >> 10;
}

// cJSON cuts a string short at `\u0000` and at a malformed escape, and refuses a whole message for
// a lone surrogate. U+FFFD is as long as that surrogate, so positions stay right.
static bool mend_escapes(char *text, size_t *length) {
  size_t kept = 0;
  for (size_t at = 0; at < *length;) {
    Str rest = {text + at, *length - at};
    size_t count = 2;
    uint64_t unit;
    if (text[at] != '\\') {
      const char *escape = memchr(rest.data, '\\', rest.length);
      count = escape ? (size_t)(escape - rest.data) : rest.length;
    } else if (str_at(rest, 1) != 'u') {
      count = MIN(count, rest.length);
    } else if (!read_escape(rest, &unit)) {
      return false;
    } else if (starts_with_pair(rest)) {
      count += ESCAPE_LENGTH;
    } else if (is_surrogate(unit)) {
      memory_copy(text + at + 2, "fffd", 4);
    } else if (unit == 0) {
      at += ESCAPE_LENGTH - 1;
      text[at] = NUL_STAND_IN;
      count = 1;
    }
    memmove(text + kept, text + at, count);
    kept += count;
    at += count;
  }
  *length = kept;
  return true;
}

Json *json_parse(char *text, size_t length) {
  replace_bytes(text, length, '\0', NUL_STAND_IN);
  if (!mend_escapes(text, &length))
    return NULL;
  const char *end;
  Json *value = cJSON_ParseWithLengthOpts(text, length, &end, false);
  if (value && str_trim((Str){end, length - (size_t)(end - text)}).length) {
    cJSON_Delete(value);
    return NULL;
  }
  return value;
}

void json_print(Text *out, const Json *value) {
  char *printed = cJSON_PrintUnformatted(value);
  for (const char *at = printed; at;) {
    const char *nul = strchr(at, NUL_STAND_IN);
    unicode_add_valid(out, nul ? (Str){at, (size_t)(nul - at)} : str_from(at));
    if (nul)
      text_add(out, "\\u0000");
    at = nul ? nul + 1 : NULL;
  }
  cJSON_free(printed);
}

static const Json *member(const Json *object, Str key) {
  for (const Json *item = cJSON_IsObject(object) ? object->child : NULL; item; item = item->next)
    if (str_is(key, item->string))
      return cJSON_IsNull(item) ? NULL : item;
  return NULL;
}

const Json *json_get(const Json *object, const char *path) {
  for (;;) {
    size_t length = strcspn(path, ".");
    object = member(object, (Str){path, length});
    if (!object || !path[length])
      return object;
    path += length + 1;
  }
}

const char *json_get_string(const Json *object, const char *path) {
  return cJSON_GetStringValue(json_get(object, path));
}

bool json_is_true(const Json *object, const char *path) {
  return cJSON_IsTrue(json_get(object, path));
}

bool json_get_integer(const Json *object, const char *path, int64_t *value) {
  const Json *number = json_get(object, path);
  if (!cJSON_IsNumber(number) || number->valuedouble != floor(number->valuedouble))
    return false;
  // Some clients say "the end of the line" with the largest number that they have.
  *value = (int64_t)fmax(-0x1p53, fmin(number->valuedouble, 0x1p53));
  return true;
}

bool json_array_has(const Json *array, const char *string) {
  EACH_JSON (item, array)
    if (cJSON_IsString(item) && strcmp(item->valuestring, string) == 0)
      return true;
  return false;
}

Str json_text(const Json *string, Arena *arena) {
  Str text = str_from(string->valuestring);
  if (!strchr(text.data, NUL_STAND_IN))
    return text;
  char *copy = arena_string(arena, text);
  replace_bytes(copy, text.length, NUL_STAND_IN, '\0');
  return (Str){copy, text.length};
}

Json *json_from_printed(Text *text) {
  Json *value = cJSON_CreateRaw(text_string(text));
  text_free(text);
  return value;
}

Json *json_set(Json *object, const char *key, Json *value) {
  cJSON_AddItemToObjectCS(object, key, value);
  return value;
}

Json *json_replace(Json *object, const char *key, Json *value) {
  cJSON_DeleteItemFromObjectCaseSensitive(object, key);
  return json_set(object, key, value);
}

Json *json_push(Json *array, Json *value) {
  cJSON_AddItemToArray(array, value);
  return value;
}

Json *json_set_object(Json *object, const char *key) {
  return json_set(object, key, cJSON_CreateObject());
}

Json *json_set_array(Json *object, const char *key) {
  return json_set(object, key, cJSON_CreateArray());
}

Json *json_push_object(Json *array) {
  return json_push(array, cJSON_CreateObject());
}

void json_set_string(Json *object, const char *key, const char *string) {
  if (string)
    json_set(object, key, cJSON_CreateString(string));
}

void json_set_integer(Json *object, const char *key, int64_t value) {
  Text digits = {0};
  text_add_integer(&digits, value);
  json_set(object, key, json_from_printed(&digits));
}

void json_set_bool(Json *object, const char *key, bool value) {
  json_set(object, key, cJSON_CreateBool(value));
}
