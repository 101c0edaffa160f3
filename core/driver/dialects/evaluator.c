#include "driver/dialects/evaluator.h"

#include "built_in_td.h"
#include "driver/tool.h"
#include "driver/tool_messages.h"
#include "driver/tool_search.h"
#include "platform/file.h"
#include "platform/folder.h"
#include "support/limits.h"
#include "support/path.h"
#include "tablegen/digest.h"

#include <errno.h>
#include <inttypes.h>

enum { DIGEST_VERSION = 2, HASH_DIGITS = 16 };

static bool has_mlir_files(Arena *arena, const char *folder) {
  return folder_file_stamp(arena_printf(arena, "%s/mlir/IR/OpBase.td", folder));
}

static const char *from_environment(const char *name) {
  const char *value = getenv(name);
  return value && *value ? value : NULL;
}

// The two must be of one version, so they are first sought in one installation.
static void find_installation(Evaluator *self) {
  Arena *arena = &self->bundle->arena;
  const char *candidates[] = {process_find_on_path(arena, "llvm-tblgen"),
                              tool_find_in_llvm(arena, "llvm-tblgen")};
  for (size_t i = 0; i < COUNT_OF(candidates) && !self->upstream; i++) {
    if (!candidates[i])
      continue;
    self->program = candidates[i];
    const char *beside =
        path_beside(arena, folder_absolute_path(arena, candidates[i]), "../include");
    self->upstream = has_mlir_files(arena, beside) ? beside : NULL;
  }
  const char *program = from_environment("TOY_TBLGEN"),
             *folder = from_environment("TOY_MLIR_INCLUDE");
  if (program && !strchr(program, '/'))
    self->program = process_find_on_path(arena, program);
  else if (program)
    self->program = process_is_program(program) ? folder_absolute_path(arena, program) : NULL;
  if (folder)
    self->upstream = has_mlir_files(arena, folder) ? folder_absolute_path(arena, folder) : NULL;
}

Evaluator evaluator_new(Bundle *bundle) {
  Evaluator self = {.bundle = bundle};
  find_installation(&self);
  const char *base = from_environment("XDG_CACHE_HOME"), *home = from_environment("HOME");
  const char *cache = base && *base == '/' ? arena_printf(&bundle->arena, "%s/toy", base)
                      : home               ? arena_printf(&bundle->arena, "%s/.cache/toy", home)
                                           : NULL;
  self.cache = cache;
  bundle->upstream_folder = self.upstream;
  return self;
}

void evaluator_free(Evaluator *self) {
  if (self->temporary.count)
    folder_remove(text_string(&self->temporary));
  text_free(&self->temporary);
}

static const char *temporary_folder(Evaluator *self) {
  if (!self->temporary.count && !folder_make_temporary(&self->temporary, "toy-td-"))
    text_truncate(&self->temporary, 0);
  return self->temporary.count ? text_string(&self->temporary) : NULL;
}

static bool place_file(Arena *arena, const char *path, Str text) {
  Text there = {0};
  bool is_there = file_read(path, text.length, &there) && str_equal(text_str(&there), text);
  text_free(&there);
  return is_there ||
         (folder_make(arena_string(arena, path_folder(path))) && file_replace(path, text, false));
}

static const struct {
  const char *name, *text;
} BUILT_IN_FILES[] = {
    {"toy/Toy.td", TOY_TD}, {"toy/Models.td", MODELS_TD}, {"tiny/Tiny.td", TINY_TD}};

bool include_is_built_in(const char *include, int (*compare)(const char *, const char *)) {
  for (size_t i = 0; i < COUNT_OF(BUILT_IN_FILES); i++)
    if (compare(include, BUILT_IN_FILES[i].name) == 0)
      return true;
  return false;
}

static bool place_built_in_files(Arena *arena, const char *folder) {
  bool are_there = folder;
  for (size_t i = 0; are_there && i < COUNT_OF(BUILT_IN_FILES); i++)
    are_there = place_file(arena, arena_printf(arena, "%s/%s", folder, BUILT_IN_FILES[i].name),
                           str_from(BUILT_IN_FILES[i].text));
  return are_there;
}

const char *evaluator_built_in_folder(Evaluator *self) {
  Arena *arena = &self->bundle->arena;
  uint32_t hash = 0;
  for (size_t i = 0; i < COUNT_OF(BUILT_IN_FILES); i++)
    hash = (uint32_t)hash_combine(hash, str_hash(str_from(BUILT_IN_FILES[i].text)));
  const char *folder =
      self->cache ? arena_printf(arena, "%s/include-%08" PRIx32, self->cache, hash) : NULL;
  if (place_built_in_files(arena, folder))
    return folder;
  return place_built_in_files(arena, temporary_folder(self)) ? temporary_folder(self) : NULL;
}

// An entry of the cache: the hash of all that follows; that of the folders to include from; a line
// for each file that was read, with the hash of its contents; an empty line; and the digest.

static uint64_t hash_of_file(const char *path) {
  Text text = {0};
  uint64_t hash = file_read(path, LIMIT_SOURCE_BYTES, &text) ? str_hash(text_str(&text)) : 0;
  text_free(&text);
  return hash;
}

static uint64_t hash_of_words(Words words) {
  uint64_t hash = 0;
  VEC_EACH (word, &words)
    hash = hash_combine(hash, str_hash(str_from(*word)));
  return hash;
}

static const char *entry_path(Evaluator *self, const char *path) {
  uint64_t key = hash_combine(hash_combine(DIGEST_VERSION, str_hash(str_from(TOY_VERSION))),
                              str_hash(str_from(path)));

  return arena_printf(&self->bundle->arena, "%s/%016" PRIx64 ".digest", self->cache, key);
}

bool evaluator_has_loaded(Evaluator *self, const char *path) {
  return self->cache && folder_file_stamp(entry_path(self, path));
}

// Empty if there is none, or it is damaged.
static Str read_entry(Evaluator *self, const char *entry, Words include, bool *is_fresh) {
  Text text = {0};
  file_read(entry, LIMIT_TABLEGEN_BYTES, &text);
  Str rest = str_after(text_str(&text), MIN(HASH_DIGITS + 1, text.count));
  if (!rest.length || strtoull(text_string(&text), NULL, 16) != str_hash(rest))
    rest.length = 0;
  *is_fresh = rest.length && strtoull(rest.data, NULL, 16) == hash_of_words(include);
  rest = str_after(rest, MIN(HASH_DIGITS + 1, rest.length));
  for (size_t end; rest.length && (end = str_find(rest, "\n")) > HASH_DIGITS && end < rest.length;
       rest = str_after(rest, end + 1))
    *is_fresh = *is_fresh && strtoull(rest.data, NULL, 16) ==
                                 hash_of_file(arena_string(&self->bundle->arena,
                                                           str_slice(rest, HASH_DIGITS + 1, end)));
  Str digest = arena_str(&self->bundle->arena, str_after(rest, rest.length > 0));
  text_free(&text);
  return digest;
}

// A file that was saved meanwhile may not be what llvm-tblgen has read.
static bool is_as_it_was(const Bundle *bundle) {
  VEC_EACH (file, &bundle->watched)
    if (folder_file_stamp(file->path) != file->stamp)
      return false;
  return true;
}

static void write_entry(Evaluator *self, const char *entry, Words include, Words files,
                        Str digest) {
  Text text = {0};
  text_printf(&text, "%016" PRIx64 "\n", hash_of_words(include));
  VEC_EACH (file, &files)
    text_printf(&text, "%016" PRIx64 " %s\n", hash_of_file(*file), *file);
  text_add_char(&text, '\n');
  text_add_str(&text, digest);
  text_replace(
      &text, range_at(0),
      str_from(arena_printf(&self->bundle->arena, "%016" PRIx64 "\n", str_hash(text_str(&text)))));
  if (is_as_it_was(self->bundle) && folder_make(self->cache))
    file_replace(entry, text_str(&text), false);
  text_free(&text);
}

// Where the next path starts: after a space, with a slash or with a drive of Windows.
static size_t next_absolute_path(Str text, const char *before) {
  for (size_t at = 0; (at += str_find(str_after(text, at), before)) < text.length;) {
    at += strlen(before);
    if (str_at(text, at) == '/' || str_at(text, at + 1) == ':')
      return at;
  }
  return text.length;
}

// `target: /a/one.td /b c/two.td`. Spaces are not escaped, but each path is absolute.
static Words read_dependencies(Arena *arena, const char *root, const char *list) {
  Words files = {0};
  arena_push(arena, &files, root);
  Text text = {0};
  file_read(list, LIMIT_SOURCE_BYTES, &text);
  Str rest = str_trim(text_str(&text));
  rest = str_after(rest, next_absolute_path(rest, ": "));
  while (rest.length) {
    size_t end = next_absolute_path(rest, ".td ");
    const char *path = arena_string(arena, str_trim(str_slice(rest, 0, end)));
    arena_push(arena, &files, path_beside(arena, "/", folder_own_spelling(arena, path)));
    rest = str_after(rest, end);
  }
  text_free(&text);
  return files;
}

// llvm-tblgen would only speak of a character that no editor shows.
static const char *wrong_encoding(const char *path) {
  Text start = {0};
  file_read(path, 4, &start);
  Str bytes = text_str(&start);
  const char *message =
      str_starts_with(bytes, "\xEF\xBB\xBF")
          ? "TableGen refuses a byte-order mark; save the file as UTF-8 without one"
      : str_starts_with(bytes, "\xFF\xFE") || str_starts_with(bytes, "\xFE\xFF")
          ? "TableGen cannot read UTF-16; save the file as UTF-8"
          : NULL;
  text_free(&start);
  return message;
}

// An error inside one of MLIR's classes is shown where the user's file leads to it.
static void report_failure(Evaluator *self, const char *root, const ToolRun *run) {
  Arena *arena = &self->bundle->arena;
  Problem problem = {CODE_TABLEGEN, root, .message = NULL};
  bool is_placed = false;
  for (Str rest = text_str(&run->errors); rest.length && !is_placed;) {
    ToolMessage message = tool_message_take(&rest);
    if (!problem.message && str_is(message.kind, "error"))
      problem.message = arena_string(arena, message.text);
    const char *path =
        path_beside(arena, root, folder_own_spelling(arena, arena_string(arena, message.path)));
    is_placed = problem.message && message.line && !path_is_within(path, str_from(self->upstream));
    if (is_placed)
      problem = (Problem){CODE_TABLEGEN, path, message.line - 1, MAX(message.column, 1) - 1,
                          problem.message};
  }
  problem.message = problem.message && run->has_ended ? problem.message : run->error;
  if (wrong_encoding(problem.path))
    problem = (Problem){CODE_TABLEGEN, problem.path, .message = wrong_encoding(problem.path)};
  problems_add(&self->bundle->problems, arena, problem);
}

static Str run_tablegen(Evaluator *self, const char *path, Words include, bool is_quiet,
                        Words *files) {
  Arena *arena = &self->bundle->arena;
  const char *folder = temporary_folder(self);
  if (!folder) {
    problems_add(&self->bundle->problems, arena,
                 (Problem){CODE_TABLEGEN, path,
                           .message = arena_printf(arena, "cannot make a temporary folder: %s",
                                                   strerror(errno))});
    return (Str){0};
  }
  const char *output = arena_printf(arena, "%s/records.json", folder),
             *list = arena_printf(arena, "%s/files.d", folder);
  const char *fixed[] = {"--dump-json", "-o", output, "-d", list, path};
  Words flags = {0};
  for (size_t i = 0; i < COUNT_OF(fixed); i++)
    arena_push(arena, &flags, fixed[i]);
  VEC_EACH (each, &include)
    arena_push(arena, &flags, arena_printf(arena, "-I%s", *each));
  // It looks for an include in its working folder first, so that must hold none.
  Tool tool = {"llvm-tblgen", self->program, LIMIT_TABLEGEN_SECONDS,
               .folder = arena_printf(arena, "%s/empty", folder)};
  folder_make(tool.folder);
  ToolRun run = tool_run(&tool, arena, flags, str_from(""));
  Text json = {0}, digest = {0};
  *files = read_dependencies(arena, path, list);
  if (!run.has_ended && run.microseconds >= LIMIT_TABLEGEN_SECONDS * INT64_C(1000000))
    run.error =
        arena_printf(arena, "llvm-tblgen was stopped at the limit of %d s", LIMIT_TABLEGEN_SECONDS);
  else if (!run.error && file_read(output, LIMIT_TABLEGEN_BYTES, &json) &&
           json.count > LIMIT_TABLEGEN_BYTES)
    run.error =
        arena_printf(arena, "its records are past the limit of %d MiB", LIMIT_TABLEGEN_BYTES >> 20);
  else if (!run.error && !digest_write(&digest, text_str(&json), *files))
    run.error = "the output of llvm-tblgen is not the JSON of its records";
  if (run.error && !is_quiet)
    report_failure(self, path, &run);
  Str result = run.error ? (Str){0} : arena_str(arena, text_str(&digest));
  text_free(&json);
  text_free(&digest);
  tool_run_free(&run);
  return result;
}

Str evaluator_digest(Evaluator *self, const char *path, Words include, bool is_quiet) {
  const char *entry = self->cache ? entry_path(self, path) : NULL;
  bool is_fresh = false;
  Str last_good = entry ? read_entry(self, entry, include, &is_fresh) : (Str){0};
  if (is_fresh)
    return last_good;
  Words files = {0};
  Str digest = run_tablegen(self, path, include, is_quiet, &files);
  if (digest.length && entry)
    write_entry(self, entry, include, files, digest);
  return digest.length ? digest : last_good;
}
