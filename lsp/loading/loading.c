// When a file's dialects are gathered, and how it gets them.
#include "driver/dialects/gather.h"
#include "jobs/job.h"
#include "methods.h"
#include "platform/clock.h"
#include "platform/folder.h"
#include "support/path.h"

// With a warm cache they come well within this, and so no false error flashes up.
enum { HOLD_MICROSECONDS = 400000 };

// The outermost that holds the file. A text with no place on the disk belongs to the first.
static const char *workspace_of(const Server *server, const OpenFile *file) {
  const char *found = NULL;
  VEC_EACH (folder, &server->workspace.folders)
    if (path_is_within(file->path, str_from(*folder)) &&
        (!found || strlen(*folder) < strlen(found)))
      found = *folder;
  return found || !server->workspace.folders.count || path_folder(file->path).length
             ? found
             : server->workspace.folders.items[0];
}

static void add_project_file(Bundle *bundle, const Project *project, const char *usual_path) {
  Arena *arena = &bundle->arena;
  const char *path = project->path ? arena_string(arena, str_from(project->path)) : usual_path;
  arena_push(arena, &bundle->watched, (WatchedFile){path, project->stamp});
  VEC_EACH (each, &project->diagnostics.list) {
    size_t start = (*each)->range.start, line = source_line_of(&project->source, start);
    problems_add(&bundle->problems, arena,
                 (Problem){(*each)->code, path, line,
                           start - source_line(&project->source, line).start, (*each)->message});
  }
}

// In the child, which ends right after.
static Str gather(void *data) {
  Job *job = data;
  Arena *arena = &job->request.arena;
  const OpenFile *file = job_file(job);
  const char *workspace = workspace_of(job->request.server, file);
  const char *root = workspace ? workspace : path_beside(arena, file->path, ".");
  DialectQuery query = {file->path, .upstream = true, .wanted = file->dialects.wanted,
                        .is_guess = true, .is_shallow = !workspace};
  Project project = project_find(file->path);
  if (project.path && !workspace) {
    root = path_beside(arena, project.path, ".");
    query.is_shallow = false;
  }
  arena_push(arena, &query.td, root);
  dialect_query_follow(&query, arena, &project);
  Bundle bundle = dialects_gather(&query);
  add_project_file(&bundle, &project, arena_printf(arena, "%s/toy.json", root));
  Text text = {0};
  bundle_write(&text, &bundle, true);
  return text_str(&text);
}

static void release(Dialects *all, SharedLibrary *shared) {
  if (!shared || --shared->users)
    return;
  for (size_t i = all->libraries.count; i--;)
    if (all->libraries.items[i] == shared)
      vec_splice(&all->libraries, i, 1, NULL, 0);
  library_delete(shared->library);
  text_free(&shared->for_toyc);
  free(shared->saved_path);
  free(shared);
}

// A library keeps none of the JSON that it is made of, and malloc would take a third of its time.
static Library *load_library(const Bundle *bundle) {
  Arena records = {0};
  json_allocate_from(&records);
  Library *library = library_new(bundle);
  json_init();
  arena_free(&records);
  return library;
}

static SharedLibrary *share(Dialects *all, const Bundle *bundle, uint64_t key) {
  if (!key)
    return NULL;
  VEC_EACH (each, &all->libraries) {
    if ((*each)->key == key) {
      (*each)->users++;
      return *each;
    }
  }
  SharedLibrary *shared = NEW(SharedLibrary);
  *shared = (SharedLibrary){key, 1, .library = load_library(bundle)};
  VEC_EACH (part, &bundle->parts)
    if (!part->upstream && !shared->for_toyc.count)
      bundle_write(&shared->for_toyc, bundle, false);
  vec_push(&all->libraries, shared);
  return shared;
}

static void take_bundle(Server *server, OpenFile *file, const Bundle *bundle) {
  SharedLibrary *old = file->dialects.shared;
  uint64_t key = bundle_hash(bundle);
  // Without a cache, the last good definitions are only here.
  if (key == (old ? old->key : 0) ||
      (bundle->lacks_definitions && old && old->for_toyc.count && !old->lacks_definitions))
    return;
  SharedLibrary *new = share(&server->dialects, bundle, key);
  if (new)
    new->lacks_definitions = bundle->lacks_definitions;
  file->dialects.shared = new;
  unit_set_registry(file->unit, new ? new->library->registry : server_registry(server));
  if (!str_equal(old ? text_str(&old->for_toyc) : (Str){0},
                 new ? text_str(&new->for_toyc) : (Str){0}))
    notify_of_file(server, "toy/stagesChanged", file);
  release(&server->dialects, old);
  if (file->is_published)
    refresh_annotations(server);
  file->is_published = false;
}

static Json *finish_gathering(Job *job) {
  Server *server = job->request.server;
  OpenFile *file = job_file(job);
  if (job_failure(job)) {
    outbox_show(&server->outbox, MESSAGE_WARNING,
                arena_printf(&job->request.arena, "The dialects of %s could not be loaded: %s",
                             job->name, job_failure(job)));
    return NULL;
  }
  Bundle bundle = bundle_read(text_str(&job->child.output.text));
  take_bundle(server, file, &bundle);
  bundle.parts.count = 0;
  bundle_free(&file->dialects.facts);
  file->dialects.facts = bundle;
  dialects_report(server, file);
  return NULL;
}

static bool has_wanted_from_project(const OpenFile *file) {
  VEC_EACH (name, &file->dialects.wanted) {
    const Dialect *dialect =
        map_get(&file->unit->document->context->registry->dialects_by_name, str_from(*name));
    if (!dialect || dialect->origin != DIALECT_OF_PROJECT)
      return false;
  }
  return true;
}

static void end_gathering(Job *job) {
  OpenFile *file = job_file(job);
  FileDialects *self = &file->dialects;
  if (self->was_early && !job->request.error)
    dialects_update(job->request.server, file); // it may not have been read yet
  bool goes_on = self->was_early && !job->request.error && !has_wanted_from_project(file);
  self->gathering = NULL;
  self->was_early = false;
  self->is_stale |= goes_on;
  if (!job->request.error)
    dialects_update(job->request.server, file);
  if (goes_on && self->gathering) {
    VEC_EACH (message, &job->postponed)
      arena_push(&self->gathering->request.arena, &self->gathering->postponed, *message);
    job->postponed = (Postponed){0};
  } else {
    self->hold = 0;
  }
}

static const JobKind GATHERING = {.finish = finish_gathering, .work = gather, .end = end_gathering};

// Outside a workspace, a look at the file's own folder is cheaper than a process.
static bool may_have_any(Server *server, const OpenFile *file) {
  if (file->dialects.wanted.count || file->dialects.shared || file->dialects.facts.watched.items ||
      workspace_of(server, file))
    return true;
  Arena arena = {0};
  Project project = project_find(file->path);
  bool has_any = project.path;
  Folder *folder = folder_open(path_beside(&arena, file->path, "."));
  for (FolderEntry entry; folder && !has_any && (entry = folder_next(folder)).name;)
    has_any = str_ends_with(str_from(entry.name), ".td");
  if (folder)
    folder_close(folder);
  project_free(&project);
  arena_free(&arena);
  return has_any;
}

// A project's dialects are gathered while the text is first read, before it is known to want any.
void dialects_start_early(Server *server, OpenFile *file) {
  if (server->jobs.count || !workspace_of(server, file))
    return;
  file->dialects.was_early = true;
  file->dialects.gathering = job_new_unasked(server, &GATHERING, file);
  job_start_work(file->dialects.gathering);
}

void dialects_update(Server *server, OpenFile *file) {
  FileDialects *self = &file->dialects;
  if (file->is_from_disk || server->state != SERVER_SERVING)
    return;
  bool is_first = !self->has_looked;
  self->has_looked = true;

  unit_update(file->unit);
  bool wants_more = unit_add_wanted_dialects(file->unit, &self->arena, &self->wanted);
  self->is_stale |= !self->was_early && (wants_more || is_first);
  if (self->is_stale && !self->gathering) {
    self->is_stale = false;
    self->gathering = may_have_any(server, file) ? job_new_unasked(server, &GATHERING, file) : NULL;
  }
  if (is_first && self->gathering &&
      (self->wanted.count || diagnostics_error_count(&file->unit->diagnostics)))
    self->hold = clock_microseconds() + HOLD_MICROSECONDS;
}

void dialects_stop_holding(OpenFile *file) {
  if (!file->dialects.hold)
    return;
  file->dialects.hold = 0;
  job_release_postponed(file->dialects.gathering);
}

bool dialects_await(Request *request, Str dialect) {
  OpenFile *file = request->file;
  FileDialects *self = &file->dialects;
  if (request->has_waited || file->is_from_disk)
    return false;
  bool is_lacking = dialect.length &&
                    !map_get(&file->unit->document->context->registry->dialects_by_name, dialect);
  if (is_lacking)
    context_want_dialect(file->unit->document->context, dialect);
  dialects_update(request->server, file);
  if (self->gathering && (self->hold || is_lacking || file->is_tablegen))
    job_postpone(self->gathering, request);
  return request->is_deferred;
}

void dialects_mark_all_stale(Server *server) {
  VEC_EACH (file, &server->files) {
    (*file)->dialects.is_stale = true;
    dialects_update(server, *file);
  }
}

void dialects_close(Server *server, OpenFile *file) {
  SharedLibrary *shared = file->dialects.shared;
  dialects_stop_holding(file);
  if (file->dialects.gathering)
    job_cancel(file->dialects.gathering);
  bundle_free(&file->dialects.facts);
  arena_free(&file->dialects.arena);
  open_files_close(&server->files, file);
  release(&server->dialects, shared);
}

const char *dialects_path_for_toyc(Server *server, const OpenFile *file, Arena *arena) {
  SharedLibrary *shared = file ? file->dialects.shared : NULL;
  if (!shared || !shared->for_toyc.count)
    return "/dev/null";
  if (!shared->saved_path ||
      !folder_file_stamp(shared->saved_path)) { // a cleaner may have removed it
    free(shared->saved_path);
    const char *path =
        scratch_write(&server->scratch, arena,
                      arena_printf(arena, "dialects-%llx", (unsigned long long)shared->key),
                      text_str(&shared->for_toyc));
    shared->saved_path = path ? memory_copy_string(path) : NULL;
  }
  return shared->saved_path;
}
