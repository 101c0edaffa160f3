// Diagnostics, which the server pushes.
#include "methods.h"

enum {
  LSP_ERROR = 1,
  LSP_WARNING = 2,
  LSP_INFORMATION = 3,
  TAG_UNNECESSARY = 1,
  TAG_DEPRECATED = 2
};

static int tag_of(DiagnosticCode code) {
  if (code == CODE_UNUSED || code == CODE_UNREACHABLE)
    return TAG_UNNECESSARY;
  return code == CODE_OLD_SPELLING ? TAG_DEPRECATED : 0;
}

static void set_message_and_notes(Json *json, const Client *client, OpenFile *file,
                                  const Diagnostic *diagnostic) {
  Text message = {0};
  text_add(&message, diagnostic->message);
  Json *related = client->has_related_information && diagnostic->notes.count
                      ? json_set_array(json, "relatedInformation")
                      : NULL;
  VEC_EACH (note, &diagnostic->notes) {
    if (related) {
      Json *entry = json_push_object(related);
      json_set(entry, "location", json_from_location(file, note->range));
      json_set_string(entry, "message", note->message);
    } else {
      size_t line = source_line_of(unit_source(file->unit), note->range.start);
      text_printf(&message, "\nline %zu: %s", line + 1, note->message);
    }
  }
  json_set_string(json, "message", text_string(&message));
  text_free(&message);
}

Json *json_from_diagnostic(const Client *client, OpenFile *file, const Diagnostic *diagnostic) {
  Json *json = cJSON_CreateObject();
  json_set(json, "range", json_from_range(&file->positions, diagnostic->range));
  bool is_error = diagnostic_severity(diagnostic) == SEVERITY_ERROR;
  json_set_integer(json, "severity",
                   is_error                                ? LSP_ERROR
                   : diagnostic->code == CODE_SKIPPED_RULE ? LSP_INFORMATION
                                                           : LSP_WARNING);
  json_set_string(json, "code", diagnostic_code_name(diagnostic->code));
  json_set_string(json, "source", "toy");
  set_message_and_notes(json, client, file, diagnostic);
  int tag = tag_of(diagnostic->code);
  if (tag && value_set_has(client->diagnostic_tags, tag))
    json_set(json, "tags", cJSON_CreateIntArray(&tag, 1));
  return json;
}

static void send_diagnostics(Server *server, const OpenFile *file, Json *list) {
  Json *params = cJSON_CreateObject();
  json_set_string(params, "uri", file->uri);
  json_set_integer(params, "version", file->version);
  json_set(params, "diagnostics", list);
  outbox_notify(&server->outbox, "textDocument/publishDiagnostics", params);
}

void publish_diagnostics(Server *server, OpenFile *file) {
  dialects_update(server, file);
  file->is_published = !file->dialects.hold;
  if (file->dialects.hold || file->is_tablegen)
    return;
  Json *list = cJSON_CreateArray();
  Arena arena = {0};
  Findings findings = ide_findings(file->unit, &arena, &file->from_tool);
  VEC_EACH (fault, &file->faults.list)
    arena_push(&arena, &findings, (Finding){*fault, false});
  VEC_EACH (finding, &findings) {
    Json *json = json_push(list, json_from_diagnostic(&server->client, file, finding->diagnostic));
    if (finding->is_announced)
      json_replace(json, "severity", cJSON_CreateNumber(LSP_INFORMATION));
  }
  arena_free(&arena);
  send_diagnostics(server, file, list);
}

void clear_diagnostics(Server *server, const OpenFile *file) {
  send_diagnostics(server, file, cJSON_CreateArray());
}
