#include "driver/project.h"

#include "platform/file.h"
#include "platform/folder.h"
#include "support/path.h"
#include "support/spelling.h"
#include "support/unicode.h"

#include <cJSON.h>
#include <errno.h>

#define KEYS "td include upstream tools version $schema"

enum { LARGEST_FILE = 1 << 20, VERSION = 1 };

// cJSON keeps no positions.
static Range range_of_key(Project *self, const char *key) {
  Str text = source_str(&self->source);
  const char *quoted = arena_printf(&self->arena, "\"%s\"", key);
  for (size_t at = 0; (at += str_find(str_after(text, at), quoted)) < text.length; at++)
    if (str_at(str_trim(str_after(text, at + strlen(quoted))), 0) == ':')
      return range_new(at, at + strlen(quoted));
  return range_at(0);
}

static void expect(Project *self, const cJSON *member, bool holds, const char *what) {
  if (!holds)
    diagnostics_add(&self->diagnostics, CODE_PROJECT, range_of_key(self, member->string),
                    "'%s' must be %s", member->string, what);
}

static void read_paths(Project *self, const cJSON *member, Words *paths) {
  bool is_list = cJSON_IsArray(member);
  for (const cJSON *each = is_list ? member->child : member; each;
       each = is_list ? each->next : NULL) {
    const char *path = cJSON_GetStringValue(each);
    expect(self, member, path && *path, "a list of paths");
    if (!path || !*path)
      return;
    arena_push(&self->arena, paths,
               path_beside(&self->arena, self->path, folder_own_spelling(&self->arena, path)));
  }
}

static void warn_of_key(Project *self, const char *key) {
  NearName near = near_name_start(str_from(key));
  near_name_consider_words(&near, KEYS);
  Range range = range_of_key(self, key);
  Diagnostic *warning =
      diagnostics_add(&self->diagnostics, CODE_UNKNOWN_KEY, range, "unknown key '%s'", key);
  if (range_length(range))
    diagnostics_suggest(&self->diagnostics, warning, range_new(range.start + 1, range.end - 1),
                        near.best);
}

static void read_member(Project *self, const cJSON *member) {
  Str key = str_from(member->string);
  if (str_is(key, "td")) {
    self->names_td = true;
    read_paths(self, member, &self->td);
  } else if (str_is(key, "include")) {
    read_paths(self, member, &self->include);
  } else if (str_is(key, "tools")) {
    read_paths(self, member, &self->tools);
  } else if (str_is(key, "upstream")) {
    expect(self, member, cJSON_IsBool(member), "true or false");
    self->names_upstream = true;
    self->upstream = cJSON_IsTrue(member);
  } else if (str_is(key, "version")) {
    expect(self, member, cJSON_IsNumber(member) && member->valuedouble == (double)VERSION,
           "1; a later version needs a later release");
  } else if (!str_is_one_of(key, KEYS)) {
    warn_of_key(self, member->string);
  }
}

static void read_json(Project *self) {
  Str text = source_str(&self->source);
  const char *start = text.data + unicode_bom_length(text), *end = start;
  cJSON *json = cJSON_ParseWithOpts(start, &end, true);
  Range fault = range_at(MIN((size_t)(end - text.data), text.length));
  if (unicode_looks_like_utf16(text))
    diagnostics_add(&self->diagnostics, CODE_PROJECT, range_at(0),
                    "the file is encoded as UTF-16; save it as UTF-8");
  else if (!json || fault.start < text.length)
    diagnostics_add(&self->diagnostics, CODE_PROJECT, fault,
                    "this is not JSON, which has no comments and no comma after a last entry");
  else if (!cJSON_IsObject(json))
    diagnostics_add(&self->diagnostics, CODE_PROJECT, range_at(0), "expected an object: { ... }");
  else
    for (const cJSON *member = json->child; member; member = member->next)
      read_member(self, member);
  cJSON_Delete(json);
}

Project project_of_text(const char *path, Str text) {
  Project self = {0};
  self.path = arena_string(&self.arena, str_from(path));
  source_init(&self.source, text.length > LARGEST_FILE ? str_from("") : text);
  if (text.length > LARGEST_FILE)
    diagnostics_add(&self.diagnostics, CODE_PROJECT, range_at(0),
                    "the file is past the limit of 1 MiB");
  else
    read_json(&self);
  if (!diagnostics_error_count(&self.diagnostics))
    return self;
  return (Project){self.path, .source = self.source, .diagnostics = self.diagnostics,
                   .arena = self.arena};
}

static Project read_project(const char *path) {
  Text text = {0};
  const char *problem = file_read(path, LARGEST_FILE, &text) ? NULL : strerror(errno);
  Project self = project_of_text(path, problem ? str_from("{}") : text_str(&text));
  if (problem)
    diagnostics_add(&self.diagnostics, CODE_PROJECT, range_at(0), "cannot read it: %s", problem);
  text_free(&text);
  return self;
}

Project project_find(const char *file) {
  Arena arena = {0};
  Project self = {0};
  Words folders = folders_around(&arena, file);
  for (size_t i = 0; i < folders.count && !self.path; i++) {
    const char *path = arena_printf(&arena, "%s/toy.json", folders.items[i]);
    FileFacts facts;
    // Anyone may have put one in a place like /tmp.
    if (folder_examine_file(path, &facts) && facts.is_regular &&
        !(i && folder_is_shared(folders.items[i]))) {
      self = read_project(path);
      self.stamp = facts.stamp;
    }
  }
  arena_free(&arena);
  return self;
}

void project_free(Project *self) {
  if (self->path)
    source_free(&self->source);
  diagnostics_free(&self->diagnostics);
  arena_free(&self->arena);
}
