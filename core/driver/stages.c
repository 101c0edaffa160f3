#include "driver/stages.h"

#include "dialects/builtin.h"
#include "ir/verifier.h"
#include "passes/apply_rules.h"
#include "platform/clock.h"

const Diagnostic *unit_first_error(const Unit *unit, Range range, Phase last_phase) {
  bool is_last = range.end == unit_source(unit)->text.count;
  VEC_EACH (each, &unit->diagnostics.list) {
    const Diagnostic *error = *each;
    bool is_inside =
        error->range.start >= range.start && (is_last || error->range.start < range.end);
    // Past the limit on diagnostics, it is not known where the rest are.
    if (diagnostic_severity(error) == SEVERITY_ERROR && !error->is_echo &&
        diagnostic_phase(error) <= last_phase && (is_inside || error->code == CODE_MORE_ERRORS))
      return error;
  }
  return NULL;
}

static Module *module_of_all_sections(const Document *document) {
  Module *all = module_new(document->context);
  Builder builder = builder_new(all);
  for (size_t section = 0; section < document_section_count(document); section++) {
    Module *one = document_module(document, section);
    Map mapping = {0};
    rewrite_set_attr(&builder, build_clone(&builder, one->root, &mapping), "sym_name", NULL);
    map_free(&mapping);
    module_delete(one);
  }
  return all;
}

Stages stages_start(const Unit *unit, size_t section, Pipeline pipeline) {
  const Document *document = unit->document;
  int64_t start = clock_microseconds();
  Stages self = {unit, .pipeline = pipeline, .name = "input"};
  self.is_split = section == ALL_SECTIONS && document_section_count(document) > 1;
  section = section == ALL_SECTIONS ? 0 : section;
  self.range = self.is_split ? range_new(0, document->source.text.count)
                             : document_section_range(document, section);
  self.error = unit_first_error(unit, self.range, PHASE_NAMES);
  // An op that fails its verifier for its shapes must not reach a pass either.
  if (!self.error && document->language == LANGUAGE_MLIR &&
      diagnostics_error_count(&document->diagnostics))
    self.error = unit_first_error(unit, self.range, PHASE_SHAPES);
  if (!self.error)
    self.module =
        self.is_split ? module_of_all_sections(document) : document_module(document, section);
  self.microseconds = clock_microseconds() - start;
  return self;
}

// A dump of one function is right as text, but a pass needs all that it refers to.
static void check_symbols(Stages *self) {
  verify_symbols(self->module->context, self->module->root, &self->diagnostics);
  self->error = diagnostics_first_error(&self->diagnostics, PHASE_SHAPES);
}

static void run_pass(Stages *self) {
  if (self->explainer)
    explainer_begin(self->explainer, self->module, unit_source(self->unit), self->name);
  if (!pass_run(self->call, self->module, self->pipeline.settings, &self->diagnostics))
    self->error = diagnostics_first_error(&self->diagnostics, PHASE_SHAPES);
  if (self->explainer)
    explainer_end(self->explainer);
}

// Wrong shapes can be watched up to the first pass that would meet them. That pass fails even if
// the faulty code has been erased as dead by then.
bool stages_advance(Stages *self) {
  if (!self->error && pipeline_needs_built_in_ops(&self->pipeline))
    adopt_namesakes(self->module);
  PassCall call = self->error ? (PassCall){0} : pipeline_next(&self->pipeline, self->module);
  if (!call.pass)
    return false;
  if (!self->call.pass && self->unit->document->has_dumps)
    check_symbols(self);
  self->call = call;
  self->name = call.pass->name;
  int64_t start = clock_microseconds();
  if (!self->error && !call.pass->ignores_shapes)
    self->error = unit_first_error(self->unit, self->range, PHASE_SHAPES);
  if (!self->error)
    run_pass(self);
  self->microseconds = clock_microseconds() - start;
  return true;
}

void stages_print(const Stages *self, Text *out, PrintOptions options) {
  if (!self->is_split) {
    print_ir(out, self->module->context, self->module->root, options);
    return;
  }
  size_t line = 0, counted = out->count;
  EACH_OP (section, op_body(self->module->root)) {
    text_add(out, section->previous ? "// -----\n" : "");
    for (; counted < out->count; counted++)
      line += out->items[counted] == '\n';
    size_t first = options.origins ? options.origins->count : 0;
    print_ir(out, self->module->context, section, options);
    for (; options.origins && first < options.origins->count; first++)
      options.origins->items[first].line += line;
  }
}

size_t stages_operation_count(const Stages *self) {
  size_t count = 0;
  EACH_NESTED_OP (op, self->module->root)
    count++;
  return count;
}

void stages_free(Stages *self) {
  module_delete(self->module);
  diagnostics_free(&self->diagnostics);
}
