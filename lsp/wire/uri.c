#include "wire/uri.h"

#include "platform/folder.h"
#include "support/number.h"
#include "wire/letter_case.h"

static const char *decode(Arena *arena, const char *uri) {
  Str text = str_from(uri);
  char *decoded = arena_allocate(arena, text.length + 1), *end = decoded;
  for (size_t at = 0; at < text.length; at++) {
    char hex[] = {'0', 'x', str_at(text, at + 1), str_at(text, at + 2)};
    uint64_t byte;
    if (uri[at] == '%' && number_parse_unsigned((Str){hex, sizeof hex}, &byte) && byte) {
      *end++ = (char)byte;
      at += 2;
    } else {
      *end++ = uri[at];
    }
  }
  return decoded;
}

// The path of `file:///a`, `file://localhost/a` or `file:/a`, still encoded; else NULL.
static const char *local_path(const char *uri) {
  static const char *const STARTS[] = {"file:///", "file://localhost/"};
  for (size_t i = 0; i < COUNT_OF(STARTS); i++)
    if (starts_in_any_case(str_from(uri), STARTS[i]))
      return uri + strlen(STARTS[i]) - 1;
  bool has_host = starts_in_any_case(str_from(uri), "file://");
  return !has_host && starts_in_any_case(str_from(uri), "file:/") ? uri + strlen("file:") : NULL;
}

const char *uri_decode(Arena *arena, const char *uri) {
  const char *path = uri_to_path(arena, uri);
  return path ? arena_printf(arena, "file://%s", path) : decode(arena, uri);
}

const char *uri_to_path(Arena *arena, const char *uri) {
  const char *path = local_path(uri);
  return path ? folder_own_spelling(arena, decode(arena, path)) : NULL;
}

const char *uri_from_path(Arena *arena, const char *path) {
  Text uri = {0};
  text_add(&uri, "file://");
  for (; *path; path++)
    if (char_is_word(*path) || char_is_one_of(*path, "/.-~"))
      text_add_char(&uri, *path);
    else
      text_printf(&uri, "%%%02X", (unsigned char)*path);
  return text_finish(&uri, arena);
}

const char *uri_base_name(const char *decoded) {
  const char *before = strrchr(decoded, '/');
  if (!before)
    before = strchr(decoded, ':'); // as in `untitled:Untitled-1`
  const char *name = before ? before + 1 : decoded;
  return *name ? name : "untitled";
}
