// Picks the includes, classes, defs and dialects out of a TableGen file. It needs no correct
// syntax.
#include "driver/dialects/sources.h"
#include "platform/file.h"
#include "platform/folder.h"
#include "support/limits.h"
#include "support/source.h"

typedef struct {
  Arena *arena;
  TdFile *file;
  Str rest;
} Scanner;

static void skip_past(Scanner *self, const char *end) {
  self->rest =
      str_after(self->rest, MIN(str_find(self->rest, end) + strlen(end), self->rest.length));
}

// A word, a string with its quotes, or one other character. Empty at the end.
static Str next_token(Scanner *self) {
  while (self->rest.length) {
    char c = self->rest.data[0], next = str_at(self->rest, 1);
    size_t length = 1;
    if (c == '/' && (next == '/' || next == '*')) {
      skip_past(self, next == '/' ? "\n" : "*/");
      continue;
    }
    if (c == '[' && next == '{') {
      skip_past(self, "}]");
      continue;
    }
    while (char_is_word(c) && char_is_word(str_at(self->rest, length)))
      length++;
    for (bool is_open = c == '"'; is_open && length < self->rest.length;) {
      char inner = self->rest.data[length++];
      is_open = !char_is_one_of(inner, "\"\n");
      length += inner == '\\' && length < self->rest.length;
    }
    Str token = str_slice(self->rest, 0, length);
    self->rest = str_after(self->rest, length);
    if (!char_is_space(c))
      return token;
  }
  return self->rest;
}

static Str unquoted(Str string) {
  return string.length > 1 && string.data[0] == '"' ? str_slice(string, 1, string.length - 1)
                                                    : (Str){"", 0};
}

// `let name = "toy";`, within the braces that have just opened.
static Str find_dialect_name(Scanner ahead) {
  for (Str token; (token = next_token(&ahead)).length && !str_is(token, "}");)
    if (str_is(token, "name") && str_is(next_token(&ahead), "="))
      return unquoted(next_token(&ahead));
  return (Str){"", 0};
}

// From after the keyword up to the `{` or `;`.
static void scan_entry(Scanner *self, bool is_class) {
  TdEntry entry = {.is_class = is_class};
  bool is_past_colon = false, is_dialect = false;
  Str token, first_string = {0};
  for (size_t depth = 0; (token = next_token(self)).length;) {
    char c = token.data[0];
    if (c == ';' || (c == '{' && !depth))
      break;
    depth += c == '<';
    depth -= depth && c == '>';
    is_past_colon |= c == ':' && !depth;
    first_string = c == '"' && !first_string.length ? token : first_string;
    if (char_is_word(c) && !is_past_colon && !entry.name.length)
      entry.name = arena_str(self->arena, token);
    if (!char_is_letter(c) || !is_past_colon || depth > 1)
      continue;
    arena_push(self->arena, &entry.parents, arena_str(self->arena, token));
    is_dialect |= !depth && !is_class && str_ends_with(token, "Dialect");
  }
  Str name = is_dialect && str_is(token, "{") ? find_dialect_name(*self) : (Str){0};
  name = is_dialect && !name.length ? unquoted(first_string) : name;
  if (name.length)
    arena_push(self->arena, &self->file->dialects,
               (TdDialect){entry.name, arena_str(self->arena, name)});
  arena_push(self->arena, &self->file->entries, entry);
}

TdFile *td_index_add(TdIndex *self, const char *path) {
  TdFile *file = map_get(&self->by_path, str_from(path));
  FileFacts facts;
  Text text = {0};
  if (file || !folder_examine_file(path, &facts) || !facts.is_regular ||
      !file_read(path, LIMIT_SOURCE_BYTES, &text)) {
    text_free(&text);
    return file;
  }
  file = ARENA_NEW(&self->arena, TdFile);
  *file = (TdFile){arena_string(&self->arena, str_from(path)), .stamp = facts.stamp};
  Scanner scanner = {&self->arena, file, text_str(&text)};
  for (Str token; (token = next_token(&scanner)).length;) {
    char c = token.data[0];
    if (c == 'i' && str_is(token, "include"))
      arena_push(&self->arena, &file->includes,
                 arena_string(&self->arena, unquoted(next_token(&scanner))));
    else if (char_is_one_of(c, "cdm") && str_is_one_of(token, "class def defm multiclass"))
      scan_entry(&scanner, c != 'd');
    file->has_defm |= str_is(token, "defm");
  }
  self->bytes += text.count;
  text_free(&text);
  arena_push(&self->arena, &self->files, file);
  map_put(&self->by_path, str_from(file->path), file);
  return file;
}
