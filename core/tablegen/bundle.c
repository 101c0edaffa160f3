// As text, a bundle is a line of JSON for each entry. A digest follows its line as it is.
#include "tablegen/bundle.h"
#include "tablegen/digest.h"

#include <inttypes.h>

void bundle_free(Bundle *self) {
  arena_free(&self->arena);
  *self = (Bundle){0};
}

void problems_add(Problems *self, Arena *arena, Problem problem) {
  VEC_EACH (each, self)
    if (each->line == problem.line && !strcmp(each->path, problem.path) &&
        !strcmp(each->message, problem.message))
      return;
  problem.path = arena_string(arena, str_from(problem.path));
  problem.message = arena_string(arena, str_from(problem.message));
  arena_push(arena, self, problem);
}

Range problem_range(const Problem *self, const Source *source) {
  Range line = source_line(source, MIN(self->line, source->line_starts.count - 1));
  size_t start = line.start + MIN(self->column, range_length(line)),
         end = start + (start < line.end);
  while (end < line.end && (!self->column || char_is_word(source->text.items[end])))
    end++;
  return range_new(start, end);
}

uint64_t bundle_hash(const Bundle *self) {
  uint64_t hash = 0;
  VEC_EACH (part, &self->parts)
    hash = hash_combine(hash_combine(hash + self->lacks_definitions, str_hash(part->digest)),
                        str_hash(str_from(part->upstream ? part->upstream : "")));
  return hash;
}

// Keys and their values follow, then NULL. A NULL value is left out.
__attribute__((sentinel)) static void add_entry(Text *out, ...) {
  cJSON *entry = cJSON_CreateObject();
  va_list rest;
  va_start(rest, out);
  for (const char *key; (key = va_arg(rest, const char *));) {
    const char *value = va_arg(rest, const char *);
    if (value)
      cJSON_AddStringToObject(entry, key, value);
  }
  va_end(rest);
  record_write(out, entry);
}

void bundle_write(Text *out, const Bundle *self, bool with_upstream) {
  Arena arena = {0};
  add_entry(out, "folder", self->upstream_folder, "missing", self->missing, "lacks",
            self->lacks_definitions ? "1" : NULL, NULL);
  VEC_EACH (part, &self->parts) {
    if (part->upstream && !with_upstream)
      continue;
    add_entry(out, "bytes", arena_printf(&arena, "%zu", part->digest.length), "upstream",
              part->upstream, NULL);
    text_add_str(out, part->digest);
  }
  for (size_t i = 0; with_upstream && i < self->watched.count; i++)
    add_entry(out, "watched", self->watched.items[i].path, "stamp",
              arena_printf(&arena, "%" PRId64, (int64_t)self->watched.items[i].stamp), NULL);
  for (size_t i = 0; with_upstream && i < self->problems.count; i++) {
    const Problem *problem = &self->problems.items[i];
    add_entry(out, "problem", problem->message, "path", problem->path, "line",
              arena_printf(&arena, "%zu", problem->line), "column",
              arena_printf(&arena, "%zu", problem->column), "code",
              arena_printf(&arena, "%d", (int)problem->code), NULL);
  }
  arena_free(&arena);
}

static const char *copy_of(Bundle *self, const Record *entry, const char *key) {
  return record_has(entry, key) ? arena_string(&self->arena, str_from(record_text(entry, key)))
                                : NULL;
}

static DiagnosticCode code_of(const Record *entry) {
  int64_t code = record_integer(entry, "code");
  return code == CODE_PROJECT || code == CODE_UNKNOWN_KEY ? (DiagnosticCode)code : CODE_TABLEGEN;
}

Bundle bundle_read(Str text) {
  Bundle self = {0};
  while (text.length) {
    size_t end = str_find(text, "\n");
    cJSON *entry = cJSON_ParseWithLength(text.data, end);
    text = str_after(text, MIN(end + 1, text.length));
    if (record_has(entry, "bytes")) {
      size_t length = MIN((size_t)record_integer(entry, "bytes"), text.length);
      BundlePart part = {str_slice(text, 0, length), copy_of(&self, entry, "upstream")};
      arena_push(&self.arena, &self.parts, part);
      text = str_after(text, length);
    } else if (record_has(entry, "watched")) {
      WatchedFile file = {copy_of(&self, entry, "watched"),
                          (uint64_t)record_integer(entry, "stamp")};
      arena_push(&self.arena, &self.watched, file);
    } else if (record_has(entry, "problem")) {
      problems_add(&self.problems, &self.arena,
                   (Problem){code_of(entry), record_text(entry, "path"),
                             (size_t)record_integer(entry, "line"),
                             (size_t)record_integer(entry, "column"),
                             record_text(entry, "problem")});
    } else {
      self.upstream_folder = copy_of(&self, entry, "folder");
      self.missing = copy_of(&self, entry, "missing");
      self.lacks_definitions = record_has(entry, "lacks");
    }
    cJSON_Delete(entry);
  }
  return self;
}
