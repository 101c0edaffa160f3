#include "workspace.h"

#include "platform/clock.h"
#include "platform/folder.h"
#include "wire/uri.h"

// The scan runs on the message loop, and the folder may be a whole home directory.
enum { SCAN_MICROSECONDS = 200000, LARGEST_FILE = 1 << 20 };

typedef struct {
  Workspace *workspace;
  Registry *registry;
  Encoding encoding;
  Arena arena;
  Map indexed, seen; // by path
} Scan;

static void add_symbols(ListedSymbols *list, OpenFile *file, Arena *arena, Symbols symbols,
                        const char *container) {
  VEC_EACH (symbol, &symbols) {
    const char *name = arena_string(arena, str_from(symbol->name));
    arena_push(arena, list,
               (ListedSymbol){symbol->kind, name, container,
                              positions_locate(&file->positions, symbol->range.start),
                              positions_locate(&file->positions, symbol->range.end)});
    add_symbols(list, file, arena, symbol->children, name);
  }
}

ListedSymbols list_symbols(OpenFile *file, Arena *arena) {
  unit_update(file->unit);
  Arena scratch = {0};
  ListedSymbols list = {0};
  add_symbols(&list, file, arena, ide_symbols(file->unit, &scratch), NULL);
  arena_free(&scratch);
  return list;
}

static void indexed_file_delete(IndexedFile *self) {
  arena_free(&self->arena);
  free(self);
}

static void index_file(IndexedFile *self, const char *path, Registry *registry, Encoding encoding) {
  arena_free(&self->arena);
  self->path = arena_string(&self->arena, str_from(path));
  self->uri = uri_from_path(&self->arena, path);
  self->symbols = (ListedSymbols){0};
  const char *problem;
  OpenFile *file = open_file_read(registry, self->uri, encoding, &problem);
  if (file) {
    self->symbols = list_symbols(file, &self->arena);
    open_file_delete(file);
  }
}

static void visit_file(void *data, const char *given) {
  Scan *scan = data;
  const char *path = arena_string(&scan->arena, str_from(given));
  FileFacts facts;
  if (map_get(&scan->seen, str_from(path)) || !folder_examine_file(path, &facts) ||
      !facts.is_regular || facts.size > LARGEST_FILE)
    return;
  map_put(&scan->seen, str_from(path), path);
  IndexedFile *file = map_get(&scan->indexed, str_from(path));
  if (file && file->stamp == facts.stamp)
    return;
  if (!file) {
    file = NEW(IndexedFile);
    vec_push(&scan->workspace->files, file);
  }
  file->stamp = facts.stamp;
  index_file(file, path, scan->registry, scan->encoding);
}

void workspace_each_source(const Workspace *self, int64_t deadline,
                           void (*visit)(void *data, const char *path), void *data) {
  Arena arena = {0};
  Words folders = {0};
  VEC_EACH (folder, &self->folders)
    arena_push(&arena, &folders, *folder);
  for (size_t i = 0; i < folders.count && clock_microseconds() < deadline; i++) {
    const char *folder = folders.items[i],
               *separator = str_ends_with(str_from(folder), "/") ? "" : "/";
    Folder *entries = folder_open(folder);
    for (FolderEntry entry;
         entries && clock_microseconds() < deadline && (entry = folder_next(entries)).name;) {
      Str name = str_from(entry.name);
      if (name.data[0] == '.' || str_is(name, "node_modules"))
        continue;
      const char *path = arena_printf(&arena, "%s%s%s", folder, separator, name.data);
      if (entry.is_folder)
        arena_push(&arena, &folders, path);
      else if (str_ends_with(name, ".toy") || str_ends_with(name, ".mlir"))
        visit(data, path);
    }
    if (entries)
      folder_close(entries);
  }
  arena_free(&arena);
}

static void drop_unseen(Workspace *self, const Map *seen) {
  size_t kept = 0;
  VEC_EACH (file, &self->files)
    if (map_get(seen, str_from((*file)->path)))
      self->files.items[kept++] = *file;
    else
      indexed_file_delete(*file);
  self->files.count = kept;
}

static int compare_paths(const void *a, const void *b) {
  return strcmp((*(IndexedFile *const *)a)->path, (*(IndexedFile *const *)b)->path);
}

void workspace_scan(Workspace *self, Registry *registry, Encoding encoding) {
  Scan scan = {self, registry, .encoding = encoding};
  int64_t deadline = clock_microseconds() + SCAN_MICROSECONDS;
  VEC_EACH (file, &self->files)
    map_put(&scan.indexed, arena_str(&scan.arena, str_from((*file)->path)), *file);
  workspace_each_source(self, deadline, visit_file, &scan);
  if (clock_microseconds() < deadline)
    drop_unseen(self, &scan.seen);
  vec_sort(&self->files, compare_paths);
  map_free(&scan.indexed);
  map_free(&scan.seen);
  arena_free(&scan.arena);
}

// Without a final slash, which a client may write one time and not the next.
static const char *folder_path(Arena *arena, const char *uri) {
  const char *given = uri ? uri_to_path(arena, uri) : NULL;
  if (!given)
    return NULL;
  Str path = str_from(given);
  while (path.length > 1 && str_ends_with(path, "/"))
    path.length--;
  return arena_string(arena, path);
}

void workspace_add_folder(Workspace *self, const char *uri) {
  Arena arena = {0};
  const char *path = folder_path(&arena, uri);
  if (path)
    vec_push(&self->folders, memory_copy_string(path));
  arena_free(&arena);
}

void workspace_remove_folder(Workspace *self, const char *uri) {
  Arena arena = {0};
  const char *path = folder_path(&arena, uri);
  for (size_t i = self->folders.count; path && i--;)
    if (strcmp(self->folders.items[i], path) == 0) {
      free(self->folders.items[i]);
      vec_splice(&self->folders, i, 1, NULL, 0);
    }
  arena_free(&arena);
}

void workspace_free(Workspace *self) {
  VEC_EACH (folder, &self->folders)
    free(*folder);
  vec_free(&self->folders);
  VEC_EACH (file, &self->files)
    indexed_file_delete(*file);
  vec_free(&self->files);
}
