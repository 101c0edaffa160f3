#include "jobs/explaining.h"

static Range source_of(const Job *job, const Json *remark) {
  const Json *start = cJSON_GetArrayItem(json_get(remark, "source"), 0);
  bool fits = start && start->next && start->valueint >= 0 &&
              start->valueint <= start->next->valueint &&
              (size_t)start->next->valueint <= job->source.text.count;
  return fits ? range_new((size_t)start->valueint, (size_t)start->next->valueint) : (Range){0};
}

static void set_range(const Job *job, Json *object, Range range) {
  Positions positions = {.source = &job->source, .encoding = job->request.server->client.encoding};
  if (range_length(range) && !job->is_read_by_toyc)
    json_set(object, "range", json_from_range(&positions, range));
  positions_reset(&positions);
}

void translate_remark(Job *job, Json *remark) {
  set_range(job, remark, source_of(job, remark));
  cJSON_DeleteItemFromObjectCaseSensitive(remark, "source");
  const char *path = json_get_string(json_get(remark, "home"), "file");
  int64_t line;
  if (path && json_get_integer(json_get(remark, "home"), "line", &line))
    json_replace(remark, "home",
                 json_from_home(&job->request.arena, (Home){path, (size_t)MAX(line, 1) - 1}));
}

void translate_steps(Job *job, Json *answer) {
  Json *remarks = cJSON_DetachItemFromObjectCaseSensitive(answer, "remarks");
  json_set(answer, "total", cJSON_DetachItemFromObjectCaseSensitive(answer, "steps"));
  cJSON_DeleteItemFromObjectCaseSensitive(answer, "refusals");
  Json *steps = json_set_array(answer, "steps"), *refusals = json_set_array(answer, "refusals");
  for (Json *remark; (remark = cJSON_DetachItemFromArray(remarks, 0));) {
    translate_remark(job, remark);
    json_push(json_get(remark, "step") ? steps : refusals, remark);
  }
  cJSON_Delete(remarks);
}

void translate_nodes(Job *job, Json *answer, Origins nodes) {
  Json *list = cJSON_CreateArray();
  for (size_t i = 0; i < nodes.count; i++) {
    Json *node = json_push_object(list);
    json_set_string(node, "id", arena_printf(&job->request.arena, "n%zu", i));
    json_set_integer(node, "line", (int64_t)nodes.items[i].line);
    set_range(job, node, nodes.items[i].range);
  }
  json_replace(answer, "nodes", list);
}

// A remark on a function or a loop is not about all that is inside it.
static Range first_line_of(const Job *job, Range range) {
  return range_new(range.start,
                   MIN(range.end, line_end_after(source_str(&job->source), range.start)));
}

void take_remarks(Job *job, Json *stages) {
  OpenFile *file = job_file(job);
  bool is_current = file && job->has_version && file->version == job->version;
  if (is_current)
    notes_clear(&file->remarks);
  for (Json *stage = stages->child; stage; stage = stage->next) {
    EACH_JSON (remark, json_get(stage, "remarks")) {
      const char *pass = json_get_string(stage, "name"), *text = json_get_string(remark, "remark");
      if (is_current && pass && text)
        notes_add(&file->remarks, first_line_of(job, source_of(job, remark)),
                  arena_printf(&job->request.arena, "%s: %s", pass, text));
    }
    cJSON_DeleteItemFromObjectCaseSensitive(stage, "remarks");
  }
}
