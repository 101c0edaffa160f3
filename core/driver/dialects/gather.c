#include "driver/dialects/gather.h"

#include "driver/dialects/evaluator.h"
#include "driver/dialects/sources.h"
#include "platform/folder.h"
#include "support/limits.h"
#include "support/path.h"

#include <strings.h>

// In a workspace with more, only those that a file uses are loaded.
enum { MOST_UNASKED_DIALECTS = 8 };

typedef struct {
  const DialectQuery *query;
  Bundle *bundle;
  Arena *arena;
  Evaluator evaluator;
  const char *built_in; // the folder of the files that extend our dialects
  TdIndex project, upstream;
  TdFiles given;             // by name, and not found in a folder
  Map winners;               // from a dialect's name to the file whose definition counts
  size_t extension_nearness; // of the nearest file that extends a dialect of ours
} Gatherer;

void dialect_query_follow(DialectQuery *self, Arena *arena, const Project *project) {
  if (project->names_td && self->is_guess)
    *self = (DialectQuery){self->file, .upstream = self->upstream, .wanted = self->wanted};
  VEC_EACH (path, &project->td)
    arena_push(arena, &self->td, arena_string(arena, str_from(*path)));
  VEC_EACH (path, &project->include)
    arena_push(arena, &self->include, arena_string(arena, str_from(*path)));
  self->upstream = project->names_upstream ? project->upstream : self->upstream;
}

static bool has_file(TdFiles files, const TdFile *file) {
  VEC_EACH (each, &files)
    if (*each == file)
      return true;
  return false;
}

static void add_word(Arena *arena, Words *words, const char *word) {
  if (word && !words_have(*words, str_from(word)))
    arena_push(arena, words, word);
}

// Says whether there is something to evaluate with.
static bool check_installation(Gatherer *self) {
  if (!self->evaluator.program)
    self->bundle->missing =
        "Dialects in .td files need llvm-tblgen. Install LLVM (Debian: llvm-22 and "
        "libmlir-22-dev), or name it in TOY_TBLGEN.";
  else if (!self->evaluator.upstream)
    self->bundle->missing =
        "Dialects in .td files need MLIR's own, such as mlir/IR/OpBase.td. Install them "
        "(Debian: libmlir-22-dev), or name their folder in TOY_MLIR_INCLUDE.";
  return !self->bundle->missing;
}

static void index_project(Gatherer *self) {
  const DialectQuery *query = self->query;
  VEC_EACH (path, &query->td) {
    FileFacts facts = {0};
    folder_examine_file(*path, &facts);
    TdFile *file = facts.is_folder ? NULL : td_index_add(&self->project, *path);
    if (file)
      arena_push(self->arena, &self->given, file);
    else if (facts.is_folder)
      td_index_add_folder(&self->project, *path, query->is_shallow ? 0 : LIMIT_NESTING, query->file,
                          self->evaluator.upstream);
    else if (!query->is_guess)
      problems_add(&self->bundle->problems, self->arena,
                   (Problem){CODE_TABLEGEN, *path, .message = "cannot read this file or folder"});
    if (!file && !facts.is_folder)
      arena_push(self->arena, &self->bundle->watched,
                 (WatchedFile){arena_string(self->arena, str_from(*path)), 0});
  }
}

// A project's own `toy/Toy.td` comes first, so ours is added only where there is none.
static void index_built_in_files(Gatherer *self) {
  td_index_resolve(&self->project, self->query->include, self->evaluator.upstream);
  for (size_t i = 0, count = self->project.files.count; i < count; i++) {
    TdFile *file = self->project.files.items[i];
    VEC_EACH (include, &file->includes) {
      bool is_open = include_is_built_in(*include, strcmp);
      VEC_EACH (other, &file->included)
        is_open &= !str_ends_with(str_from((*other)->path), *include);
      self->built_in =
          is_open && !self->built_in ? evaluator_built_in_folder(&self->evaluator) : self->built_in;
      TdFile *ours = is_open && self->built_in
                         ? td_index_add(&self->project, arena_printf(self->arena, "%s/%s",
                                                                     self->built_in, *include))
                         : NULL;
      if (ours) {
        arena_push(&self->project.arena, &file->included, ours);
        arena_push(&self->project.arena, &file->folders, self->built_in);
      }
    }
  }
}

static bool is_built_in(const Gatherer *self, const TdFile *file) {
  return self->built_in && path_is_within(file->path, str_from(self->built_in));
}

// What extends a dialect of ours is as near as the file that does so.
static void choose_winners(Gatherer *self) {
  Map best = {0};
  VEC_EACH (each, &self->project.files) {
    TdFiles defining = {each, 1, 1};
    VEC_EACH (other, &(*each)->included)
      defining = is_built_in(self, *other) ? (TdFiles){other, 1, 1} : defining;
    size_t nearness =
        is_built_in(self, *each) ? 0 : path_nearness((*each)->path, self->query->file);
    VEC_EACH (dialect, &defining.items[0]->dialects) {
      const size_t *so_far = map_get(&best, dialect->name);
      if (so_far && *so_far >= nearness)
        continue;
      map_put(&best, dialect->name, ARENA_COPY(self->arena, &nearness, 1));
      map_put(&self->winners, dialect->name, defining.items[0]);
      self->extension_nearness = defining.items == each ? self->extension_nearness
                                                        : MAX(self->extension_nearness, nearness);
    }
    for (size_t i = 0; defining.items != each && i < (*each)->dialects.count; i++)
      if (!map_get(&self->winners, (*each)->dialects.items[i].name))
        map_put(&self->winners, (*each)->dialects.items[i].name, *each);
  }
  map_free(&best);
}

static bool is_taken(const Gatherer *self, Str dialect) {
  return !self->query->is_guess || self->winners.count <= MOST_UNASKED_DIALECTS ||
         words_have(self->query->wanted, dialect) || str_is_one_of(dialect, "toy tiny hello");
}

// Not if it builds on a definition that has lost, or only on dialects that are left out. Exercises
// in other folders extend our dialects each for itself.
static bool may_be_root(Gatherer *self, TdFile *file) {
  bool has_dialect = false, has_taken = false;
  TdFiles closure = td_file_closure(file, self->arena);
  VEC_EACH (each, &closure) {
    if (is_built_in(self, *each) && self->query->is_guess &&
        path_nearness(file->path, self->query->file) >> 16 < self->extension_nearness >> 16)
      return false;
    VEC_EACH (dialect, &(*each)->dialects) {
      if (map_get(&self->winners, dialect->name) != *each)
        return false;
      has_dialect = true;
      has_taken |= is_taken(self, dialect->name);
    }
  }
  return !is_built_in(self, file) && (has_taken || !has_dialect);
}

static void add_files(Arena *arena, TdFiles *files, TdFiles more) {
  VEC_EACH (each, &more)
    if (!has_file(*files, *each))
      arena_push(arena, files, *each);
}

static Words folders_for(Gatherer *self, TdFile *file) {
  Words folders = {0};
  VEC_EACH (folder, &self->query->include)
    add_word(self->arena, &folders, *folder);
  add_word(self->arena, &folders, self->evaluator.upstream);
  TdFiles closure = td_file_closure(file, self->arena);
  VEC_EACH (each, &closure)
    VEC_EACH (folder, &(*each)->folders)
      add_word(self->arena, &folders, *folder);
  return folders;
}

// Those that no other of them includes: a fragment loads only through its parent.
static TdFiles outermost(Arena *arena, TdFiles files) {
  Map inner = {0};
  VEC_EACH (each, &files) {
    TdFiles closure = map_get_pointer(&inner, *each) ? (TdFiles){0} : td_file_closure(*each, arena);
    for (size_t i = 1; i < closure.count; i++)
      map_put_pointer(&inner, closure.items[i], *each);
  }
  TdFiles roots = {0};
  VEC_EACH (each, &files)
    if (!map_get_pointer(&inner, *each))
      arena_push(arena, &roots, *each);
  map_free(&inner);
  return roots;
}

// Where a file has an error, and has never been right, what it includes may still be.
static void evaluate(Gatherer *self, TdFiles files, const char *upstream) {
  for (size_t round = 0; files.count && round < 3; round++) {
    TdFiles roots = outermost(self->arena, files), inside_failed = {0};
    VEC_EACH (root, &roots) {
      Str digest = evaluator_digest(&self->evaluator, (*root)->path, folders_for(self, *root),
                                    round || upstream);
      if (digest.length)
        arena_push(self->arena, &self->bundle->parts, (BundlePart){digest, upstream});
      self->bundle->lacks_definitions |= !digest.length && !upstream;
      TdFiles closure = digest.length ? (TdFiles){0} : td_file_closure(*root, self->arena);
      for (size_t i = 1; i < closure.count; i++)
        if (has_file(files, closure.items[i]))
          add_files(self->arena, &inside_failed, (TdFiles){&closure.items[i], 1, 1});
    }
    files = inside_failed;
  }
}

// A fragment includes nothing, or is listed in a file that does nothing else. That stands for it.
static TdFiles with_includers(Gatherer *self, TdIndex *index, TdFiles files) {
  for (size_t i = 0; i < files.count; i++)
    VEC_EACH (each, &index->files)
      if ((!files.items[i]->includes.count || !(*each)->entries.count) &&
          has_file((*each)->included, files.items[i]))
        add_files(self->arena, &files, (TdFiles){each, 1, 1});
  return files;
}

// LLVM's own TableGen has classes named `Pat` too.
static bool builds_on_mlir(Gatherer *self, TdFile *file) {
  TdFiles closure = td_file_closure(file, self->arena);
  VEC_EACH (each, &closure)
    VEC_EACH (include, &(*each)->includes)
      if (str_starts_with(str_from(*include), "mlir/"))
        return true;
  return false;
}

// A slip can hide what a file defines from the scan, and its error is then wanted most.
static bool is_meant_to_define(Gatherer *self, const TdFile *file) {
  bool is_meant = evaluator_has_loaded(&self->evaluator, file->path);
  VEC_EACH (include, &file->includes)
    is_meant |= include_is_built_in(*include, strcasecmp);
  return is_meant;
}

static void gather_project(Gatherer *self) {
  index_project(self);
  if (!self->project.files.count)
    return;
  index_built_in_files(self);
  VEC_EACH (file, &self->project.files)
    if (!is_built_in(self, *file))
      arena_push(self->arena, &self->bundle->watched,
                 (WatchedFile){arena_string(self->arena, str_from((*file)->path)), (*file)->stamp});
  choose_winners(self);
  TdFiles users = td_index_users(&self->project, str_from("Pattern"), self->arena), files = {0};
  add_files(self->arena, &users, td_index_users(&self->project, str_from("Pat"), self->arena));
  add_files(self->arena, &users, self->given);
  VEC_EACH (file, &self->project.files) {
    VEC_EACH (dialect, &(*file)->dialects)
      add_files(self->arena, &users, td_index_users(&self->project, dialect->def, self->arena));
    if ((*file)->dialects.count || ((*file)->has_defm && (*file)->included.count) ||
        is_meant_to_define(self, *file) ||
        ((*file)->includes.count && !strcmp((*file)->path, self->query->file)))
      add_files(self->arena, &users, (TdFiles){file, 1, 1});
  }
  users = with_includers(self, &self->project, users);
  VEC_EACH (file, &users)
    if (may_be_root(self, *file) &&
        (!self->query->is_guess || builds_on_mlir(self, *file) || is_meant_to_define(self, *file)))
      arena_push(self->arena, &files, *file);
  if (files.count && check_installation(self))
    evaluate(self, files, NULL);
}

static void gather_upstream(Gatherer *self, const char *name) {
  TdIndex *index = &self->upstream;
  if (!index->files.count) {
    Words folders = {0};
    arena_push(self->arena, &folders, self->evaluator.upstream);
    const char *dialects = arena_printf(self->arena, "%s/mlir/Dialect", self->evaluator.upstream);
    td_index_add_folder(index, dialects, LIMIT_NESTING, dialects, NULL);
    td_index_resolve(index, folders, NULL);
  }
  TdFiles files = {0};
  VEC_EACH (file, &index->files)
    VEC_EACH (dialect, &(*file)->dialects)
      if (str_is(dialect->name, name))
        add_files(self->arena, &files, td_index_users(index, dialect->def, self->arena));
  evaluate(self, with_includers(self, index, files), arena_string(self->arena, str_from(name)));
}

Bundle dialects_gather(const DialectQuery *query) {
  Bundle bundle = {0};
  Gatherer self = {query, &bundle, &bundle.arena, .evaluator = evaluator_new(&bundle)};
  gather_project(&self);
  VEC_EACH (name, &query->wanted)
    if (query->upstream && !map_get(&self.winners, str_from(*name)) &&
        !str_is_one_of(str_from(*name), "toy tiny hello builtin") && check_installation(&self))
      gather_upstream(&self, *name);
  map_free(&self.winners);
  td_index_free(&self.project);
  td_index_free(&self.upstream);
  evaluator_free(&self.evaluator);
  return bundle;
}
