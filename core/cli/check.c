#include "cli/commands.h"
#include "cli/input.h"
#include "cli/json.h"
#include "cli/providers.h"
#include "driver/expectations.h"

static bool check_file(const Options *options, const char *path, cJSON *list) {
  Input input;
  if (!input_open(&input, options, path))
    return false;
  Diagnostics differences = {0};
  bool has_run = !options_name_tool(options) || check_with_tool(options, &input, &differences);
  if (options->verify_diagnostics)
    expectations_verify(input.unit, &differences);
  const Diagnostics *found = options->verify_diagnostics || options_name_tool(options)
                                 ? &differences
                                 : &input.unit->diagnostics;
  if (list)
    json_add_diagnostics(list, input.name, unit_source(input.unit), found);
  else
    input_report(&input, found, PHASE_SHAPES);
  bool is_right = has_run && !diagnostics_error_count(found);
  diagnostics_free(&differences);
  input_close(&input);
  return is_right;
}

int command_check(const Options *options) {
  cJSON *list = options->is_json ? cJSON_CreateArray() : NULL;
  bool succeeded = true;
  VEC_EACH (path, &options->files)
    succeeded &= check_file(options, *path, list);
  if (list)
    succeeded &= json_write(options->output, list);
  return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
