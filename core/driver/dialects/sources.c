// Finds TableGen files, and which includes which.
#include "driver/dialects/sources.h"

#include "platform/folder.h"
#include "support/path.h"

// A workspace may be a whole home folder, or hold all of LLVM.
enum { MOST_ENTRIES = 50000, MOST_FILES = 2000, MOST_BYTES = 32 << 20 };

void td_index_free(TdIndex *self) {
  map_free(&self->by_path);
  arena_free(&self->arena);
}

static bool is_installed(Arena *arena, const char *installed, const char *include) {
  return installed && str_starts_with(str_from(include), "mlir/") &&
         folder_file_stamp(arena_printf(arena, "%s/%s", installed, include));
}

// Two versions of MLIR's files would not go together.
static bool is_copy_of_installed(Arena *arena, const char *installed, const char *path) {
  const char *inner = strstr(path, "/include/mlir/");
  return inner && is_installed(arena, installed, inner + strlen("/include/"));
}

static bool holds_no_sources(Str name) {
  return name.data[0] == '.' || str_starts_with(name, "bazel-") ||
         str_is_one_of(name, "node_modules CMakeFiles site-packages llvm-project");
}

typedef struct {
  const char *path;
  size_t depth;
} Visit;

typedef struct {
  TdIndex *index;
  Arena arena;
  const char *installed;
  Map seen;
  size_t entries;
} Search;

static void search_below(Search *self, Visit start, size_t deepest) {
  Vec(Visit) queue = {0};
  vec_push(&queue, start);
  for (size_t i = 0; i < queue.count && self->entries < MOST_ENTRIES; i++) {
    Visit visit = queue.items[i];
    Folder *folder = map_get(&self->seen, str_from(visit.path)) ? NULL : folder_open(visit.path);
    map_put(&self->seen, str_from(visit.path), visit.path);
    for (FolderEntry entry;
         folder && self->entries++ < MOST_ENTRIES && (entry = folder_next(folder)).name;) {
      Str name = str_from(entry.name);
      if (entry.is_folder ? visit.depth == deepest || holds_no_sources(name)
                          : !str_ends_with(name, ".td") || name.data[0] == '.')
        continue;
      const char *path = arena_printf(&self->arena, "%s/%s", visit.path, entry.name);
      if (entry.is_folder)
        vec_push(&queue, (Visit){path, visit.depth + 1});
      else if (self->index->files.count < MOST_FILES && self->index->bytes < MOST_BYTES &&
               !is_copy_of_installed(&self->arena, self->installed, path))
        td_index_add(self->index, path);
    }
    if (folder)
      folder_close(folder);
  }
  vec_free(&queue);
}

static int by_path(const void *a, const void *b) {
  return strcmp((*(TdFile *const *)a)->path, (*(TdFile *const *)b)->path);
}

void td_index_add_folder(TdIndex *self, const char *folder, size_t depth, const char *near,
                         const char *installed) {
  Search search = {self, .installed = installed};
  for (const char *inner = near;
       depth &&
       path_is_within(inner = arena_string(&search.arena, path_folder(inner)), str_from(folder)) &&
       strlen(inner) > strlen(folder);)
    search_below(&search, (Visit){inner, 0}, depth);
  search_below(&search, (Visit){folder, 0}, depth);
  vec_sort(&self->files, by_path);
  map_free(&search.seen);
  arena_free(&search.arena);
}

// Shared folders at the start count most, then others of the same names, as `Ch2` in
// `test/Ch2/a.mlir` and `Ch2/Ops.td`, and then a short way down.
size_t path_nearness(const char *path, const char *file) {
  enum { MOST = 255 };
  size_t common = 0, alike = 0, further = 0;
  Str folder = path_folder(path);
  for (size_t at = 0, end; at < folder.length; at = end) {
    end = at + 1 + str_find(str_after(folder, at + 1), "/");
    if (!further && path_is_within(file, str_slice(folder, 0, end))) {
      common++;
      continue;
    }
    further++;
    for (const char *other = file; (other = strchr(other, '/')); other++)
      alike += path_is_within(other, str_slice(folder, at, end));
  }
  return common << 16 | MIN(alike, MOST) << 8 | (MOST - MIN(further, MOST));
}

static void note_include(TdIndex *self, TdFile *file, TdFile *included, const char *include) {
  arena_push(&self->arena, &file->included, included);
  size_t length = strlen(included->path) - strlen(include);
  bool is_below = str_ends_with(str_from(included->path), include) && length;
  arena_push(&self->arena, &file->folders,
             arena_string(&self->arena,
                          is_below ? (Str){included->path, length - 1} : path_folder(file->path)));
}

static TdFile *find_by_end(TdIndex *self, const TdFile *file, const char *include) {
  const char *end = arena_printf(&self->arena, "/%s", include);
  TdFile *best = NULL;
  VEC_EACH (each, &self->files)
    if (*each != file && str_ends_with(str_from((*each)->path), end) &&
        (!best || path_nearness((*each)->path, file->path) > path_nearness(best->path, file->path)))
      best = *each;
  return best;
}

// For a single file: `include "poly/Types.td"` in `include/poly/Ops.td` starts from a folder above.
static TdFile *find_around(TdIndex *self, const TdFile *file, const char *include) {
  TdFile *found = NULL;
  for (const char *inner = file->path; !found && *inner == '/' && strchr(inner + 1, '/');) {
    inner = arena_string(&self->arena, path_folder(inner));
    if (folder_is_shared(inner))
      break;
    found = td_index_add(self, arena_printf(&self->arena, "%s/%s", inner, include));
    if (!found)
      found = td_index_add(self, arena_printf(&self->arena, "%s/include/%s", inner, include));
  }
  return found;
}

static TdFile *find_include(TdIndex *self, const TdFile *file, const char *include, Words folders) {
  TdFile *found = include[0] == '/' ? td_index_add(self, include) : NULL;
  for (size_t i = 0; !found && i < folders.count; i++)
    found = td_index_add(self, arena_printf(&self->arena, "%s/%s", folders.items[i], include));
  found = found ? found : td_index_add(self, path_beside(&self->arena, file->path, include));
  found = found ? found : find_by_end(self, file, include);
  return found ? found : find_around(self, file, include);
}

void td_index_resolve(TdIndex *self, Words folders, const char *installed) {
  for (size_t i = 0; i < self->files.count && i < MOST_FILES; i++) {
    TdFile *file = self->files.items[i];
    VEC_EACH (include, &file->includes) {
      TdFile *found = !**include || is_installed(&self->arena, installed, *include)
                          ? NULL
                          : find_include(self, file, *include, folders);
      if (found)
        note_include(self, file, found, *include);
    }
  }
}

TdFiles td_file_closure(TdFile *self, Arena *arena) {
  TdFiles all = {0};
  Map seen = {0};
  arena_push(arena, &all, self);
  map_put_pointer(&seen, self, self);
  for (size_t i = 0; i < all.count; i++) {
    VEC_EACH (next, &all.items[i]->included) {
      if (!map_get_pointer(&seen, *next))
        arena_push(arena, &all, *next);
      map_put_pointer(&seen, *next, *next);
    }
  }
  map_free(&seen);
  return all;
}

static bool derives(const TdEntry *entry, const Map *names) {
  VEC_EACH (parent, &entry->parents)
    if (map_get(names, *parent))
      return true;
  return false;
}

TdFiles td_index_users(TdIndex *self, Str name, Arena *arena) {
  Map names = {0};
  map_put(&names, name, self);
  for (size_t known = 0; known < names.count;) {
    known = names.count;
    VEC_EACH (file, &self->files)
      VEC_EACH (entry, &(*file)->entries)
        if (entry->is_class && derives(entry, &names))
          map_put(&names, entry->name, self);
  }
  TdFiles users = {0};
  VEC_EACH (file, &self->files) {
    bool is_user = false;
    VEC_EACH (entry, &(*file)->entries)
      is_user = is_user || (!entry->is_class && derives(entry, &names));
    if (is_user)
      arena_push(arena, &users, *file);
  }
  map_free(&names);
  return users;
}
