#include "cli/stage_graph.h"

#include "cli/input.h"
#include "driver/graph.h"
#include "driver/stages.h"

typedef struct {
  Input input;
  Stages stages;
} Reading;

// Says why not, if it is given the stage's name.
static bool read_stage(Reading *self, const Options *options, Str text, const char *name) {
  Options ours = *options;
  ours.part = 0;
  ours.language = "mlir";
  *self = (Reading){0};
  if (!input_analyse(&self->input, &ours, input_name(options, options->files.items[0]), text))
    return false;
  self->stages = stages_start(self->input.unit, ALL_SECTIONS, (Pipeline){0});
  const Diagnostic *error = self->stages.error;
  if (error && name)
    complain("cannot draw %s, whose line %zu has an error: %s", name,
             source_line_of(unit_source(self->input.unit), error->range.start) + 1, error->message);
  return !error;
}

static void reading_free(Reading *self) {
  stages_free(&self->stages);
  if (self->input.unit)
    input_close(&self->input);
}

static Range origin_of_line(const Origins *origins, size_t line) {
  size_t low = 0, high = origins->count;
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (origins->items[middle].line < line)
      low = middle + 1;
    else
      high = middle;
  }
  return low < origins->count && origins->items[low].line == line ? origins->items[low].range
                                                                  : (Range){0};
}

static cJSON *draw(const Reading *reading, const Stage *stage, GraphOptions options) {
  Text dot = {0};
  Graph graph = graph_print(&dot, reading->stages.module->root, options);
  Origins nodes = {0};
  VEC_EACH (range, &graph.nodes) {
    size_t line = source_line_of(unit_source(reading->input.unit), range->start);
    vec_push(&nodes, (Origin){line, origin_of_line(&stage->origins, line)});
  }
  cJSON *answer = cJSON_CreateObject();
  json_add_text(answer, "dot", text_str(&dot));
  json_add_origins(answer, "nodes", nodes, true);
  cJSON_AddBoolToObject(answer, "isCut", graph.is_cut);
  vec_free(&nodes);
  vec_free(&graph.nodes);
  text_free(&dot);
  return answer;
}

cJSON *describe_graph(const Options *options, const Stage *stage, Str previous) {
  if (strcmp(stage->language, "mlir") != 0) {
    complain("only a stage in MLIR has a graph, and %s is not one", stage->name);
    return NULL;
  }
  Reading now, before = {0};
  cJSON *answer = NULL;
  if (read_stage(&now, options, stage->text, stage->name)) {
    const Source *source = unit_source(now.input.unit);
    size_t line = MIN(MAX(options->around, 1), source->line_starts.count) - 1;
    bool compares = previous.length && read_stage(&before, options, previous, NULL);
    answer = draw(&now, stage,
                  (GraphOptions){compares ? before.stages.module->root : NULL, .may_cut = true,
                                 .focus = source_line(source, line).start});
  }
  reading_free(&before);
  reading_free(&now);
  return answer;
}
