// Prints a file at some stage, or runs it.
#include "cli/arrays.h"
#include "cli/commands.h"
#include "cli/compilation.h"
#include "cli/output.h"
#include "cli/profiler.h"
#include "cli/providers.h"
#include "cli/runner_library.h"
#include "driver/expectations.h"
#include "driver/graph.h"
#include "front/toy/syntax.h"
#include "interpret/interpret.h"
#include "platform/file.h"

#include <errno.h>
#include <stdio.h>

static Goal goal_of(const Options *options) {
  if (options->emit > EMIT_MLIR)
    return options->emit == EMIT_AFFINE ? GOAL_AFFINE : GOAL_LLVM;
  return options->optimize ? GOAL_OPTIMIZED : GOAL_NONE;
}

static bool run_interpreter(Compilation *self, const Module *module) {
  RunnerLibrary library = runner_library_for(module);
  bool succeeded =
      interpret(module, library.module, self->options->pass_settings.exchange, &self->diagnostics);
  runner_library_free(&library);
  compilation_note_time(self, "interpret");
  return succeeded;
}

// Without `native`, in the interpreter. For -o the output is gathered first, so that a program that
// fails leaves the file as it was.
static bool run(Compilation *self, const Module *module, Native *native, Text *out) {
  const Options *options = self->options;
  Diversion diversion;
  if (options->output && !file_divert_output(&diversion))
    return complain("cannot gather the program's output: %s", strerror(errno));
  bool succeeded =
      HAS_LLVM && native
          ? native_run(native, options->libraries ? options->libraries : "", &self->diagnostics)
          : run_interpreter(self, module);
  if (fflush(stdout) != 0 || ferror(stdout))
    succeeded = complain("cannot write to standard output: %s", strerror(errno));
  return (!options->output || file_end_diversion(&diversion, out)) && succeeded;
}

static bool emit_native(Compilation *self, const Module *module, Text *out) {
  Emit emit = self->options->emit;
  Native *native = compilation_translate(self, module, emit != EMIT_JIT);
  bool succeeded = native != NULL;
  if (native && emit == EMIT_LLVM)
    native_print_ir(native, out, NULL);
  else if (native)
    succeeded = emit == EMIT_ASM ? native_print_assembly(native, out, NULL, &self->diagnostics)
                                 : run(self, module, native, out);
  compilation_note_time(self, emit == EMIT_JIT ? "generate code and run" : "output");
  native_delete(native);
  return succeeded;
}

static bool emit_section(Compilation *self, size_t section, Text *out) {
  Stages stages;
  bool is_mlir = self->options->emit < EMIT_LLVM;
  text_add(out, section && is_mlir && !self->options->part ? "// -----\n" : "");
  bool succeeded = compilation_lower(self, section, goal_of(self->options), &stages);
  if (succeeded && self->options->emit == EMIT_DOT) {
    Graph graph = graph_print(out, stages.module->root, (GraphOptions){0});
    vec_free(&graph.nodes);
  } else if (succeeded && is_mlir) {
    stages_print(&stages, out, compilation_print_options(self));
  } else if (succeeded) {
    succeeded = !HAS_LLVM || self->options->interpret ? run(self, stages.module, NULL, out)
                                                      : emit_native(self, stages.module, out);
  }
  stages_free(&stages);
  return succeeded;
}

static bool profile_section(Compilation *self, size_t section, Text *out) {
  const Options *original = self->options;
  Options options = *original;
  Profiler profiler;
  profiler_start(&profiler);
  options.pass_settings.profile = &profiler.profile;
  self->options = &options;
  bool succeeded = emit_section(self, section, out);
  self->options = original;
  if (succeeded)
    profiler_report(&profiler, unit_source(self->input.unit));
  profiler_free(&profiler);
  return succeeded;
}

// A mistake matters only if what is asked for depends on it.
static Phase last_phase(const Options *options, Language language) {
  if (options->emit == EMIT_AST)
    return PHASE_SYNTAX;
  bool is_plain =
      language == LANGUAGE_TOY && goal_of(options) == GOAL_NONE && !options->passes.count;
  return is_plain ? PHASE_NAMES : PHASE_SHAPES;
}

static bool emit(Compilation *self, Text *out) {
  const Unit *unit = self->input.unit;
  const Document *document = unit->document;
  size_t part = self->options->part;
  if (!self->options->verify_diagnostics)
    input_report(&self->input, &unit->diagnostics, last_phase(self->options, document->language));
  if (self->options->emit == EMIT_AST) {
    if (diagnostics_first_error(&unit->diagnostics, PHASE_SYNTAX))
      return false;
    toy_print_ast(out, document, self->input.name);
    return true;
  }
  bool succeeded = true;
  for (size_t section = 0; section < document_section_count(document); section++)
    if (!part || section == part - 1)
      succeeded &= (self->options->profile ? profile_section : emit_section)(self, section, out);
  return succeeded;
}

static int emit_and_finish(Compilation self) {
  const Options *options = self.options;
  if (options->emit == EMIT_AST && self.input.unit->document->language != LANGUAGE_TOY) {
    complain("only Toy has an AST, and '%s' is MLIR", self.input.name);
    compilation_finish(&self);
    return EXIT_USAGE;
  }
  Text out = {0};
  bool succeeded = emit(&self, &out);
  if (options->verify_diagnostics)
    succeeded = expectations_verify(self.input.unit, &self.diagnostics);
  // As with mlir-opt, the sections that are right are shown even if others are not.
  bool shows_part = !options->output && document_section_count(self.input.unit->document) > 1;
  if (succeeded || shows_part)
    succeeded &= output_write(options->output, text_str(&out), false);
  text_free(&out);
  compilation_finish(&self);
  return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}

// Our own pipeline starts from what the tool has printed, and messages point into that.
static int emit_after_tool(const Options *options, Str printed) {
  if (options->emit == EMIT_MLIR && !options->optimize)
    return output_write(options->output, printed, false) ? EXIT_SUCCESS : EXIT_FAILURE;
  Options ours = *options;
  ours.part = 0;
  ours.language = "mlir";
  Input input;
  if (!input_analyse(&input, &ours, input_name(options, options->files.items[0]), printed))
    return EXIT_FAILURE;
  input.name = "<the tool's output>";
  return emit_and_finish(compilation_of(&ours, input));
}

static int run_with_arrays(const Options *given) {
  Exchange exchange = {0};
  Options options = *given;
  options.pass_settings.exchange = &exchange;
  Compilation compilation;
  if (!compilation_start(&compilation, &options))
    return EXIT_FAILURE;
  bool succeeded = arrays_open(&exchange, &options, &compilation.input);
  if (succeeded)
    succeeded = emit_and_finish(compilation) == EXIT_SUCCESS && arrays_save(&exchange, &options);
  else
    compilation_finish(&compilation);
  arrays_free(&exchange);
  return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}

int command_emit(const Options *options) {
  Compilation compilation;
  if (options->inputs.count || options->saves.count)
    return run_with_arrays(options);
  if (!options_name_tool(options))
    return compilation_start(&compilation, options) ? emit_and_finish(compilation) : EXIT_FAILURE;
  Text printed = {0};
  int status = provide_last_stage(options, &printed) ? emit_after_tool(options, text_str(&printed))
                                                     : EXIT_FAILURE;
  text_free(&printed);
  return status;
}
