#include "cli/own_stages.h"

#include "cli/compilation.h"
#include "platform/clock.h"

// How many remarks of one stage are handed on.
enum { MOST_REMARKS = 500 };

typedef struct {
  Explainer explainer;
  Remarks remarks;
  Compilation compilation;
  StageSink *sink;
  size_t reported; // of the passes' diagnostics
  // Of the stage at hand.
  Stage stage;
  Text text, before_step;
  size_t lines;
} Provider;

// A list of stages has the remarks that give a reason, and a list of steps has a run of them all.
static bool is_wanted(const Provider *self, const Remark *remark) {
  const Options *options = self->compilation.options;
  if (options->has_step)
    return remark->step && remark->step == options->step;
  if (!remark->step)
    return self->explainer.refusals <= MOST_REMARKS;
  if (options->first_step)
    return remark->step >= options->first_step && remark->step < options->first_step + MOST_REMARKS;
  return !remark->is_stock && self->remarks.count < MOST_REMARKS;
}

static void keep_remark(Explainer *explainer, const Remark *remark) {
  Provider *self = (Provider *)explainer;
  if (!is_wanted(self, remark))
    return;
  vec_push(&self->remarks, *remark);
  vec_last(&self->remarks)->text =
      arena_string(&self->compilation.diagnostics.arena, str_from(remark->text));
}

static bool hand_over(Provider *self, const Diagnostic *error) {
  if (error) {
    Position position =
        source_position(unit_source(self->compilation.input.unit), error->range.start);
    self->stage.error = arena_printf(&self->compilation.diagnostics.arena, "%zu:%zu: %s",
                                     position.line + 1, position.column + 1, error->message);
  }
  self->stage.text = text_str(&self->text);
  bool wants_more = self->sink->take(self->sink, &self->stage);
  text_free(&self->text);
  text_free(&self->before_step);
  vec_free(&self->remarks);
  vec_free(&self->stage.origins);
  self->lines = 0;
  return wants_more && !error;
}

static size_t count_instructions(Str text, const char *indent) {
  size_t count = 0;
  for (size_t at = 0; at < text.length; at = line_end_after(text, at) + 1)
    count += str_starts_with(str_after(text, at), indent) &&
             !char_is_one_of(str_at(text, at + strlen(indent)), ". ]");
  return count;
}

// Printing LLVM IR strips its line tables, so each of the two stages starts from the module.
static void add_listing(Provider *self, const Module *module, bool is_assembly) {
  Stage *stage = &self->stage;
  size_t first_origin = stage->origins.count, start_of_text = self->text.count;
  int64_t start = clock_microseconds();
  Native *native = compilation_translate(&self->compilation, module, true);
  start = is_assembly ? clock_microseconds() : start;
  if (native && is_assembly)
    native_print_assembly(native, &self->text, &stage->origins, &self->compilation.diagnostics);
  else if (native)
    native_print_ir(native, &self->text, &stage->origins);
  stage->microseconds += clock_microseconds() - start;
  native_delete(native);
  for (size_t i = first_origin; i < stage->origins.count; i++)
    stage->origins.items[i].line += self->lines;
  for (size_t i = start_of_text; i < self->text.count; i++)
    self->lines += self->text.items[i] == '\n';
}

// The parts of a split file are compiled one by one, as with -emit.
static bool provide_native(Provider *self, const Stages *stages, bool is_assembly) {
  self->stage =
      (Stage){is_assembly ? "assembly" : "llvm-ir", .language = is_assembly ? "asm" : "llvm"};
  bool is_needed = self->sink->need(self->sink, self->stage.name) != NEEDS_NAME;
  const Diagnostic *error = NULL;
  Module part = *stages->module;
  part.root = stages->is_split ? op_body(part.root)->first : part.root;
  for (; part.root && !error && is_needed; part.root = part.root->next) {
    add_listing(self, &part, is_assembly);
    error = diagnostics_first_error(&self->compilation.diagnostics, PHASE_SHAPES);
  }
  self->stage.operations = count_instructions(text_str(&self->text), is_assembly ? "\t" : "  ");
  return hand_over(self, error);
}

static void print_stage(Provider *self, Stages stages, StageNeed need) {
  PrintOptions printing = compilation_print_options(&self->compilation);
  if (self->explainer.before && need == NEEDS_ORIGINS) {
    Stages before = stages;
    before.module = self->explainer.before;
    stages_print(&before, &self->before_step, printing);
    self->stage.before_step = text_str(&self->before_step);
  }
  if (self->explainer.after && need == NEEDS_ORIGINS)
    stages.module = self->explainer.after;
  printing.origins = need == NEEDS_ORIGINS ? &self->stage.origins : NULL;
  stages_print(&stages, &self->text, printing);
  self->stage.operations = stages_operation_count(&stages);
}

static bool provide_ir(Provider *self, const Stages *stages) {
  self->stage = (Stage){stages->name, "mlir", .microseconds = stages->microseconds, .is_own = true};
  Arena *arena = &self->compilation.diagnostics.arena;
  if (stages->call.pass) {
    Text spelling = {0};
    pass_call_spell(&spelling, stages->call);
    self->stage.spelling = text_finish(&spelling, arena);
    self->stage.warnings = pass_call_warnings(arena, stages->call);
  }
  if (!stages->error) {
    self->stage.steps = self->explainer.steps;
    self->stage.refusals = self->explainer.refusals;
    self->stage.remarks = self->remarks;
  }
  for (; self->reported < stages->diagnostics.list.count; self->reported++) {
    const Diagnostic *found = stages->diagnostics.list.items[self->reported];
    if (diagnostic_severity(found) == SEVERITY_WARNING)
      arena_push(arena, &self->stage.warnings, found->message);
  }
  StageNeed need = self->sink->need(self->sink, stages->name);
  if (!stages->error && need != NEEDS_NAME)
    print_stage(self, *stages, need);
  return hand_over(self, stages->error);
}

void provide_own_stages(const Options *options, Input input, StageSink *sink) {
  Provider self = {
      {.tell = keep_remark, .keeps_copies = options->has_step, .copied_step = options->step},
      .compilation = compilation_of(options, input),
      .sink = sink};
  bool is_standard = !options->pipeline && !options->passes.count, goes_on;
  Stages stages =
      stages_start(input.unit, options->part ? options->part - 1 : ALL_SECTIONS,
                   compilation_pipeline(&self.compilation, is_standard ? GOAL_LLVM : GOAL_NONE));
  stages.explainer = options->explore ? &self.explainer : NULL;
  do
    goes_on = provide_ir(&self, &stages);
  while (goes_on && stages_advance(&stages));
  if (HAS_LLVM && is_standard && goes_on && provide_native(&self, &stages, false))
    provide_native(&self, &stages, true);
  explainer_free(&self.explainer);
  stages_free(&stages);
  diagnostics_free(&self.compilation.diagnostics);
  compilation_finish(&self.compilation);
}
