// Help while typing: completion and signatures.
#include "methods.h"

enum { FORMAT_SNIPPET = 2 };

// The protocol's CompletionItemKind.
static const int ITEM_KINDS[] = {
    [COMPLETION_VARIABLE] = 6,  [COMPLETION_FUNCTION] = 3, [COMPLETION_STRUCT] = 22,
    [COMPLETION_FIELD] = 5,     [COMPLETION_KEYWORD] = 14, [COMPLETION_SNIPPET] = 15,
    [COMPLETION_OPERATION] = 3, [COMPLETION_TYPE] = 7,     [COMPLETION_LABEL] = 18,
    [COMPLETION_ALIAS] = 21,
};

Json *handle_completion(Request *request) {
  Arena *arena = &request->arena;
  PassName name = ide_pass_name(request->unit, arena, request->file->path, request->offset);
  Completions completions =
      name.is_name && name.is_in_run_line
          ? ide_complete_pass(arena, name, catalog_for_name(request, name), request->offset)
          : ide_completions(request->unit, arena, request->offset);
  if (request->is_deferred || dialects_await(request, completions.dialect))
    return NULL;
  bool has_snippets = request->server->client.has_snippets;
  Json *result = cJSON_CreateObject();
  json_set_bool(result, "isIncomplete", completions.is_incomplete);
  Json *items = json_set_array(result, "items");
  VEC_EACH (entry, &completions.list) {
    if (entry->kind == COMPLETION_SNIPPET && !has_snippets)
      continue;
    Json *item = json_push_object(items);
    json_set_string(item, "label", entry->label);
    json_set_integer(
        item, "kind",
        nearest_completion_kind(request->server->client.completion_kinds, ITEM_KINDS[entry->kind]));
    json_set_string(item, "detail", entry->detail);
    json_set_string(item, "documentation", entry->documentation);
    json_set_string(item, "sortText",
                    arena_printf(&request->arena, "%04td", entry - completions.list.items));
    bool is_snippet = has_snippets && entry->snippet;
    if (is_snippet)
      json_set_integer(item, "insertTextFormat", FORMAT_SNIPPET);
    // With nothing typed yet, the label alone says what to insert.
    Edit edit = {completions.range, is_snippet ? entry->snippet : entry->label};
    if (range_length(edit.range) || entry->snippet)
      json_set(item, "textEdit", json_from_edit(&request->file->positions, edit));
  }
  return result;
}

static Json *parameter_label(const Client *client, Str signature, Range range) {
  if (!client->has_label_offsets)
    return json_from_text(str_range(signature, range));
  int offsets[] = {(int)encoded_length(client->encoding, str_slice(signature, 0, range.start)),
                   (int)encoded_length(client->encoding, str_slice(signature, 0, range.end))};
  return cJSON_CreateIntArray(offsets, COUNT_OF(offsets));
}

Json *handle_signature_help(Request *request) {
  Signature signature = ide_signature(request->unit, &request->arena, request->offset);
  if (!signature.label)
    return NULL;
  Json *result = cJSON_CreateObject();
  Json *json = json_push_object(json_set_array(result, "signatures"));
  json_set_string(json, "label", signature.label);
  json_set_string(json, "documentation", signature.documentation);
  Json *parameters = json_set_array(json, "parameters");
  Str label = str_from(signature.label);
  VEC_EACH (range, &signature.parameters)
    json_set(json_push_object(parameters), "label",
             parameter_label(&request->server->client, label, *range));
  json_set_integer(result, "activeSignature", 0);
  json_set_integer(result, "activeParameter", (int64_t)signature.active);
  return result;
}
