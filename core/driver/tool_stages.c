#include "driver/tool_stages.h"

#include "driver/located_text.h"
#include "driver/tool_messages.h"

typedef struct {
  const Tool *tool;
  const Source *source;
  StageSink *sink;
  Arena arena;
  Text current; // with locations
} Provider;

// Says whether to go on.
static bool run_stage(Provider *self, Words settings, ToolPass pass) {
  Words flags = {0};
  VEC_EACH (setting, &settings)
    arena_push(&self->arena, &flags, *setting);
  arena_push(&self->arena, &flags, "--mlir-print-debuginfo");
  if (pass.flag)
    arena_push(&self->arena, &flags, pass.flag);
  ToolRun run = tool_run(self->tool, &self->arena, flags, text_str(&self->current));
  text_free(&self->current);
  self->current = run.output;
  Words warnings = tool_messages_warnings(&self->arena, text_str(&run.errors));
  text_free(&run.errors);

  LocatedText plain = {0};
  if (!run.error && self->sink->need(self->sink, pass.name) != NEEDS_NAME)
    plain = located_text_new(text_str(&run.output), self->source);
  bool wants_more = self->sink->take(self->sink, &(Stage){pass.name, "mlir", pass.spelling,
                                                          run.error, run.microseconds,
                                                          plain.operations, text_str(&plain.text),
                                                          plain.origins, .warnings = warnings});
  located_text_free(&plain);
  return wants_more && !run.error;
}

void tool_provide_stages(const Tool *tool, CommandLines lines, Str input, const Source *source,
                         StageSink *sink) {
  Provider self = {tool, source, .sink = sink};
  text_add_str(&self.current, input);
  bool goes_on = true;
  for (size_t i = 0; goes_on && i < lines.count; i++) {
    ToolPlan plan = tool_plan(tool, &self.arena, lines.items[i]);
    if (plan.error)
      sink->take(sink, &(Stage){i ? tool->name : "input", "mlir", .error = plan.error});
    goes_on = !plan.error && (i || run_stage(&self, plan.settings, (ToolPass){.name = "input"}));
    for (size_t j = 0; goes_on && j < plan.passes.count; j++)
      goes_on = run_stage(&self, plan.settings, plan.passes.items[j]);
  }
  text_free(&self.current);
  arena_free(&self.arena);
}
