#include "cli/json.h"

#include "cli/output.h"

void json_add_text(cJSON *object, const char *key, Str text) {
  cJSON_AddItemToObject(object, key, json_from_text(text));
}

static cJSON *describe(const char *file, const Source *source, Range range, const char *message) {
  Position start = source_position(source, range.start), end = source_position(source, range.end);
  cJSON *entry = cJSON_CreateObject();
  json_add_text(entry, "file", str_from(file));
  cJSON_AddNumberToObject(entry, "line", (double)start.line + 1);
  cJSON_AddNumberToObject(entry, "column", (double)start.column + 1);
  cJSON_AddNumberToObject(entry, "endLine", (double)end.line + 1);
  cJSON_AddNumberToObject(entry, "endColumn", (double)end.column + 1);
  json_add_text(entry, "message", str_from(message));
  return entry;
}

void json_add_diagnostics(cJSON *list, const char *file, const Source *source,
                          const Diagnostics *diagnostics) {
  VEC_EACH (each, &diagnostics->list) {
    const Diagnostic *diagnostic = *each;
    if (diagnostic->is_echo)
      continue;
    cJSON *entry = describe(file, source, diagnostic->range, diagnostic->message);
    cJSON_AddStringToObject(entry, "severity", diagnostic_severity_name(diagnostic));
    cJSON_AddStringToObject(entry, "code", diagnostic_code_name(diagnostic->code));
    cJSON *notes = cJSON_AddArrayToObject(entry, "notes");
    VEC_EACH (note, &diagnostic->notes)
      cJSON_AddItemToArray(notes, describe(file, source, note->range, note->message));
    cJSON_AddItemToArray(list, entry);
  }
}

void json_add_line(Text *out, cJSON *value) {
  char *printed = cJSON_PrintUnformatted(value);
  cJSON_Delete(value);
  if (!printed) {
    complain("out of memory");
    exit(EXIT_FAILURE);
  }
  text_add(out, printed);
  text_add_char(out, '\n');
  cJSON_free(printed);
}

bool json_write(const char *path, cJSON *value) {
  Text line = {0};
  json_add_line(&line, value);
  bool succeeded = output_write(path, text_str(&line), false);
  text_free(&line);
  return succeeded;
}

void json_print_text(Text *out, Str text) {
  bool is_plain = true;
  for (size_t i = 0; i < text.length; i++)
    is_plain &= char_is_word(text.data[i]) || text.data[i] == '-';
  if (!is_plain) {
    json_add_line(out, json_from_text(text));
    text_truncate(out, out->count - 1);
    return;
  }
  text_add_char(out, '"');
  text_add_str(out, text);
  text_add_char(out, '"');
}

void json_add_origins(cJSON *object, const char *key, Origins origins, bool keeps_empty) {
  Text text = {0}; // cJSON prints numbers slowly
  text_add_char(&text, '[');
  VEC_EACH (origin, &origins)
    if (keeps_empty || range_length(origin->range))
      text_printf(&text, "%s[%zu,%u,%u]", text.count > 1 ? "," : "", origin->line,
                  origin->range.start, origin->range.end);
  text_add_char(&text, ']');
  cJSON_AddRawToObject(object, key, text_string(&text));
  text_free(&text);
}
