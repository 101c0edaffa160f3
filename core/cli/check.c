#include "cli/commands.h"
#include "cli/expectations.h"
#include "cli/input.h"
#include "cli/json.h"

static cJSON *describe(const Input *input, Range range, const char *message) {
  Position start = source_position(unit_source(input->unit), range.start),
           end = source_position(unit_source(input->unit), range.end);
  cJSON *entry = cJSON_CreateObject();
  json_add_text(entry, "file", str_from(input->name));
  cJSON_AddNumberToObject(entry, "line", (double)start.line + 1);
  cJSON_AddNumberToObject(entry, "column", (double)start.column + 1);
  cJSON_AddNumberToObject(entry, "endLine", (double)end.line + 1);
  cJSON_AddNumberToObject(entry, "endColumn", (double)end.column + 1);
  json_add_text(entry, "message", str_from(message));
  return entry;
}

static void add_all(cJSON *list, const Input *input, const Diagnostics *diagnostics) {
  VEC_EACH (each, &diagnostics->list) {
    const Diagnostic *diagnostic = *each;
    if (diagnostic->is_echo)
      continue;
    cJSON *entry = describe(input, diagnostic->range, diagnostic->message);
    cJSON_AddStringToObject(entry, "severity", diagnostic_severity_name(diagnostic));
    cJSON_AddStringToObject(entry, "code", diagnostic_code_name(diagnostic->code));
    cJSON *notes = cJSON_AddArrayToObject(entry, "notes");
    VEC_EACH (note, &diagnostic->notes)
      cJSON_AddItemToArray(notes, describe(input, note->range, note->message));
    cJSON_AddItemToArray(list, entry);
  }
}

static bool check_file(const Options *options, const char *path, cJSON *list) {
  Input input;
  if (!input_open(&input, options, path))
    return false;
  Diagnostics differences = {0};
  if (options->verify_diagnostics)
    expectations_verify(input.unit, &differences);
  const Diagnostics *found = options->verify_diagnostics ? &differences : &input.unit->diagnostics;
  if (list)
    add_all(list, &input, found);
  else
    input_report(&input, found, PHASE_SHAPES);
  bool is_right = !diagnostics_error_count(found);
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
