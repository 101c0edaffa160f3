#include "front/toy/format.h"
#include "cli/commands.h"
#include "cli/input.h"
#include "cli/output.h"

#include <stdio.h>

static bool format_input(const Options *options, const Input *input, const char *path) {
  const Document *document = input->unit->document;
  if (document->language != LANGUAGE_TOY)
    return complain("fmt formats Toy, and '%s' is MLIR", input->name);
  if (diagnostics_first_error(&input->unit->diagnostics, PHASE_SYNTAX)) {
    input_report(input, &input->unit->diagnostics, PHASE_SYNTAX);
    return false;
  }
  Text formatted = {0};
  toy_format(&formatted, source_str(&document->source));
  bool succeeded = str_equal(text_str(&formatted), source_str(&document->source));
  if (options->only_check && !succeeded)
    fprintf(stderr, "%s: not formatted\n", input->name);
  else if (!options->only_check && (!succeeded || options->output || strcmp(path, "-") == 0))
    succeeded = output_write(options->output ? options->output : path, text_str(&formatted), false);
  text_free(&formatted);
  return succeeded;
}

int command_format(const Options *options) {
  bool succeeded = true;
  VEC_EACH (path, &options->files) {
    Input input;
    bool is_open = input_open(&input, options, *path);
    succeeded &= is_open && format_input(options, &input, *path);
    if (is_open)
      input_close(&input);
  }
  return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
