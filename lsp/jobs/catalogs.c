// What a tool's help says of its passes, for `toy/passCatalog` and for its RUN lines.
#include "driver/tool_search.h"
#include "jobs/job.h"
#include "methods.h"
#include "platform/folder.h"

static ToolCatalog *find_catalog(Catalogs *self, const char *path) {
  VEC_EACH (each, &self->list)
    if (strcmp(each->path, path) == 0)
      return each;
  return NULL;
}

static Json *finish_help(Job *job) {
  Catalogs *all = &job->request.server->catalogs;
  if (!find_catalog(all, job->tool))
    arena_push(&all->arena, &all->list,
               (ToolCatalog){.path = arena_string(&all->arena, str_from(job->tool))});
  ToolCatalog *catalog = find_catalog(all, job->tool);
  catalog->stamp = folder_file_stamp(job->tool);
  catalog->passes = catalog_of_help(&all->arena, text_str(&job->child.output.text));
  return NULL;
}

static const JobKind HELP = {.finish = finish_help, .starts_tool = true};

Catalog tool_catalog(Request *request, const char *path, ConsentList consents) {
  Server *server = request->server;
  const ToolCatalog *known = find_catalog(&server->catalogs, path);
  if (known && (known->stamp == folder_file_stamp(path) || request->has_waited))
    return known->passes;
  Job *job = request->has_waited ? NULL : jobs_find(server, &HELP, path);
  if (!job && !request->has_waited) {
    job = job_new_unasked(server, &HELP, request->file);
    job_use_tool(job, path, consents);
    job_add_argument(job, "--help");
  }
  if (job)
    job_postpone(job, request);
  return (Catalog){0};
}

Catalog catalog_for_name(Request *request, PassName name) {
  if (!name.tool)
    return catalog_of_own_passes(&request->arena);
  const char *path = tool_find(&request->arena, name.tool, request->file->path);
  return path && consents_are_given(&request->server->consents, path)
             ? tool_catalog(request, path, (ConsentList){0})
             : (Catalog){0};
}
