#include "cli/compilation.h"

#include "cli/arrays.h"
#include "cli/profiler.h"
#include "cli/runner_library.h"
#include "platform/clock.h"
#include "platform/file.h"

#include <stdio.h>
#include <unistd.h>

Compilation compilation_of(const Options *options, Input input) {
  Compilation self = {options, input, .last_moment = clock_microseconds()};
  vec_push(&self.timings, (Timing){"parse and check", input.microseconds});
  return self;
}

bool compilation_start(Compilation *self, const Options *options) {
  Input input;
  if (!input_open(&input, options, options->files.items[0]))
    return false;
  *self = compilation_of(options, input);
  return true;
}

void compilation_note_time(Compilation *self, const char *name) {
  int64_t now = clock_microseconds();
  vec_push(&self->timings, (Timing){name, now - self->last_moment});
  self->last_moment = now;
}

static void print_timings(const Compilation *self) {
  double total = 0;
  VEC_EACH (timing, &self->timings)
    total += (double)timing->microseconds;
  fprintf(stderr, "===--- Execution time report ---===\n  Total Execution Time: %.6f seconds\n\n",
          total / 1e6);
  fprintf(stderr, "  -----Wall Time-----  ----Name----\n");
  VEC_EACH (timing, &self->timings)
    fprintf(stderr, "  %10.6f (%5.1f%%)  %s\n", (double)timing->microseconds / 1e6,
            100 * (double)timing->microseconds / MAX(total, 1), timing->name);
  fprintf(stderr, "  %10.6f (100.0%%)  Total\n", total / 1e6);
}

void compilation_finish(Compilation *self) {
  input_report(&self->input, &self->diagnostics, PHASE_SHAPES);
  if (self->options->timing)
    print_timings(self);
  diagnostics_free(&self->diagnostics);
  vec_free(&self->timings);
  input_close(&self->input);
}

Pipeline compilation_pipeline(const Compilation *self, Goal goal) {
  return (Pipeline){&self->options->pass_settings, goal, .chosen = self->options->passes};
}

PrintOptions compilation_print_options(const Compilation *self) {
  return (PrintOptions){.generic = self->options->generic,
                        .source = self->options->locations ? unit_source(self->input.unit) : NULL,
                        .path = self->input.name};
}

static void dump(const char *when, const char *pass, const Text *text) {
  fprintf(stderr, "// -----// IR Dump %s %s //----- //\n", when, pass);
  file_write_all(STDERR_FILENO, text_str(text));
  fputc('\n', stderr);
}

// `previous` is the text after the pass before.
static void show_stage(const Compilation *self, const Stages *stages, Text *previous,
                       bool is_input) {
  const Options *options = self->options;
  bool is_chosen = options->print_after &&
                   strcmp(pass_find(str_from(options->print_after))->name, stages->name) == 0;
  bool is_wanted =
      options->print_after ? is_chosen : options->print_after_all || options->print_after_change;
  bool needs_previous = options->print_before_all || options->print_after_change;
  if (!is_wanted && !needs_previous)
    return;
  Text text = {0};
  stages_print(stages, &text, compilation_print_options(self));
  bool is_same = str_equal(text_str(&text), text_str(previous));
  if (!is_input && is_wanted && !(options->print_after_change && is_same))
    dump("After", stages->name, &text);
  text_free(previous);
  *previous = text;
}

typedef struct {
  Explainer explainer;
  const Input *input;
  const Stages *stages;
} Narrator;

static void print_remark(Explainer *explainer, const Remark *remark) {
  const Narrator *self = (const Narrator *)explainer;
  const char *pass = self->stages->name;
  bool has_rule = strcmp(remark->rule, pass) != 0;
  Position at = source_position(unit_source(self->input->unit), remark->range.start);
  fprintf(stderr, "%s:%zu:%zu: remark: %s [%s%s%s]\n", self->input->name, at.line + 1,
          at.column + 1, remark->text, pass, has_rule ? ": " : "", has_rule ? remark->rule : "");
}

bool compilation_lower(Compilation *self, size_t section, Goal goal, Stages *stages) {
  *stages = stages_start(self->input.unit, section, compilation_pipeline(self, goal));
  bool needs_shapes = goal != GOAL_NONE || self->options->passes.count ||
                      self->input.unit->document->language == LANGUAGE_MLIR;
  if (needs_shapes && unit_first_error(self->input.unit, stages->range, PHASE_SHAPES))
    return false;
  Narrator narrator = {{.tell = print_remark}, &self->input, stages};
  stages->explainer = self->options->explain ? &narrator.explainer : NULL;
  Text previous = {0};
  for (bool is_input = true; !stages->error; is_input = false) {
    compilation_note_time(self, stages->name);
    show_stage(self, stages, &previous, is_input);
    self->last_moment = clock_microseconds();
    if (!stages_advance(stages))
      break;
    if (self->options->print_before_all)
      dump("Before", stages->name, &previous);
  }
  text_free(&previous);
  explainer_free(&narrator.explainer);
  stages->explainer = NULL;
  diagnostics_append(&self->diagnostics, &stages->diagnostics, 0);
  return !stages->error;
}

Native *compilation_translate(Compilation *self, const Module *module, bool tracks_origins) {
  const Options *options = self->options;
  RunnerLibrary library = runner_library_for(module);
  LineTables lines = options->debug   ? LINES_FOR_DEBUGGER
                     : tracks_origins ? LINES_FOR_ORIGINS
                                      : LINES_NONE;
  Native *native = native_new(
      module, library.module,
      &(NativeOptions){
          options->processor,
          options->optimize,
          lines,
          unit_source(self->input.unit),
          self->input.name,
          options->pass_settings.makes_program,
          options->emit == EMIT_JIT,
          {{options->profile ? PROFILE_HOOK : NULL, (uintptr_t)profiler_switch},
           {options->pass_settings.exchange ? EXCHANGE_HOOK : NULL, (uintptr_t)arrays_exchange}}},
      &self->diagnostics);
  runner_library_free(&library);
  compilation_note_time(self, "llvm-ir");
  return native;
}
