#include "cli/commands.h"
#include "cli/compilation.h"
#include "cli/header.h"
#include "cli/linker.h"
#include "cli/output.h"

#include "platform/file.h"

#include <errno.h>

static bool make_binary(Compilation *self, const Module *module, Text *out) {
  const Options *options = self->options;
  Native *native = compilation_translate(self, module, false);
  Text object = {0};
  bool succeeded = native && native_emit_object(native, &object, &self->diagnostics);
  compilation_note_time(self, "generate code");
  LinkKind kind = options->object ? LINK_OBJECT : options->shared ? LINK_SHARED : LINK_EXECUTABLE;
  RuntimeObjects runtime =
      succeeded ? native_runtime_objects(native, kind == LINK_EXECUTABLE) : (RuntimeObjects){0};
  if (options->object && !runtime.count)
    text_add_str(out, text_str(&object));
  else if (succeeded)
    succeeded = link_objects(kind, text_str(&object), runtime, out);
  compilation_note_time(self, "link");
  text_free(&object);
  native_delete(native);
  return succeeded;
}

static bool has_something_to_export(Compilation *self, size_t exports) {
  if (exports || !self->options->pass_settings.makes_library)
    return true;
  if (self->input.unit->document->language == LANGUAGE_TOY)
    diagnostics_add(
        &self->diagnostics, CODE_ENTRY, range_at(0),
        "no function can be exported; give all parameters of one a shape, as in 'def f(a<2, 3>)'");
  else if (self->options->header)
    diagnostics_add(&self->diagnostics, CODE_ENTRY, range_at(0),
                    "the header would be empty: it declares each 'toy.func' on shaped tensors");
  return !diagnostics_error_count(&self->diagnostics);
}

// Both files are written only once it is known that both can be.
static bool write_results(const Options *options, Str binary, Str header) {
  if (options->header && strcmp(options->header, "-") != 0 && !file_can_replace(options->header))
    return complain("cannot write '%s': %s", options->header, strerror(errno));
  return (!options->output || output_write(options->output, binary, !options->object)) &&
         (!options->header || output_write(options->header, header, false));
}

static bool build(Compilation *self) {
  const Unit *unit = self->input.unit;
  input_report(&self->input, &unit->diagnostics, PHASE_SHAPES);
  if (diagnostics_error_count(&unit->diagnostics))
    return false;
  if (document_section_count(unit->document) > 1)
    return complain("'%s' is split into several modules, and only one can be built",
                    self->input.name);
  Text header = {0}, binary = {0};
  Stages stages = {0};
  bool succeeded =
      has_something_to_export(self, header_print(&header, unit)) &&
      (!self->options->output || (HAS_LLVM && compilation_lower(self, 0, GOAL_LLVM, &stages) &&
                                  make_binary(self, stages.module, &binary))) &&
      write_results(self->options, text_str(&binary), text_str(&header));
  stages_free(&stages);
  text_free(&binary);
  text_free(&header);
  return succeeded;
}

int command_build(const Options *options) {
  Compilation self;
  if (!compilation_start(&self, options))
    return EXIT_FAILURE;
  bool succeeded = build(&self);
  compilation_finish(&self);
  return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
