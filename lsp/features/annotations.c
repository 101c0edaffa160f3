// What is shown over and between the text: hover, inlay hints and code lenses.
#include "methods.h"
#include "wire/markup.h"

enum { INLAY_TYPE = 1, MOST_HOVERED_REMARKS = 8 };

// The first few different remarks about the shortest stretch of source around the offset.
static Words remarks_at(Request *request, Range *range) {
  const FileNotes *notes = &request->file->remarks;
  Words found = {0};
  VEC_EACH (note, &notes->list) {
    if (request->offset < note->range.start || request->offset >= note->range.end ||
        (found.count && range_length(note->range) > range_length(*range)))
      continue;
    if (found.count && range_length(note->range) < range_length(*range))
      found.count = 0;
    *range = note->range;
    if (found.count < MOST_HOVERED_REMARKS && !words_have(found, str_from(note->text)))
      arena_push(&request->arena, &found, note->text);
  }
  return found;
}

Json *handle_hover(Request *request) {
  Hover hover = ide_hover(request->unit, &request->arena, request->offset);
  PassName name = hover.code ? (PassName){0}
                             : ide_pass_name(request->unit, &request->arena, request->file->path,
                                             request->offset);
  if (name.is_name)
    hover = ide_hover_pass(request->unit, &request->arena, name, catalog_for_name(request, name));
  Range remarked = {0};
  Words remarks = remarks_at(request, &remarked);
  if (!hover.code && !remarks.count)
    return NULL;
  Markup markup = {.is_markdown = request->server->client.has_markdown};
  const char *language = language_id(request->unit->document->language);
  markup_add_code(&markup, language, hover.code);
  markup_add_text(&markup, hover.facts);
  markup_add_code(&markup, "text", hover.value);
  VEC_EACH (remark, &remarks)
    markup_add_text(&markup, *remark);
  markup_add_description(&markup, language, hover.documentation);
  markup_add_code(&markup, language, hover.example);
  Json *result = cJSON_CreateObject();
  json_set(result, "contents", markup_finish(&markup));
  request_set_range(request, result, "range", hover.code ? hover.range : remarked);
  return result;
}

Json *handle_inlay_hint(Request *request) {
  const Settings *settings = &request->server->settings;
  Positions *positions = &request->file->positions;
  Hints hints = ide_hints(request->unit, &request->arena, request->range, settings->shape_hints,
                          settings->value_hints);
  Json *result = cJSON_CreateArray();
  VEC_EACH (hint, &hints) {
    Json *json = json_push_object(result);
    json_set(json, "position", json_from_offset(positions, hint->offset));
    json_set_string(json, "label", hint->label);
    if (hint->kind == HINT_SHAPE)
      json_set_integer(json, "kind", INLAY_TYPE);
    if (hint->pads_left)
      json_set_bool(json, "paddingLeft", true);
    if (hint->is_insertable)
      json_push(json_set_array(json, "textEdits"),
                json_from_edit(positions, (Edit){range_at(hint->offset), hint->label}));
  }
  VEC_EACH (time, &request->file->times.list) {
    if (time->range.end < request->range.start || time->range.end > request->range.end)
      continue;
    Json *json = json_push_object(result);
    json_set(json, "position", json_from_offset(positions, time->range.end));
    json_set_string(json, "label", time->text);
    json_set_bool(json, "paddingLeft", true);
  }
  return result;
}

Json *json_from_lens_command(const OpenFile *file, const Lens *lens) {
  if (lens->kind == LENS_INSTANCE)
    return json_from_command(file, lens->title, "toy.chooseInstance", lens->function,
                             lens->instance, NULL);
  return json_from_command(file, lens->title, lens->kind == LENS_RUN ? "toy.run" : "toy.showStage",
                           NULL);
}

Json *handle_code_lens(Request *request) {
  Lenses lenses = ide_lenses(request->unit, &request->arena);
  Json *result = cJSON_CreateArray();
  VEC_EACH (lens, &lenses) {
    Json *json = json_push_object(result);
    request_set_range(request, json, "range", lens->range);
    json_set(json, "command", json_from_lens_command(request->file, lens));
  }
  RunLineCommands lines = run_line_commands(request);
  VEC_EACH (line, &lines) {
    Json *json = json_push_object(result);
    request_set_range(request, json, "range", line->range);
    json_set(json, "command", line->command);
  }
  return result;
}

Json *handle_choose_instance(Request *request) {
  const char *function = cJSON_GetStringValue(request_argument(request, 1));
  const char *instance = cJSON_GetStringValue(request_argument(request, 2));
  if (!function || !instance)
    return request_expect(request, "arguments", "a URI, a function and an instance");
  if (request->file->is_from_disk)
    return request_fail(request, ERROR_INVALID_PARAMS, "%s is not open, so no choice can be kept",
                        request->file->uri);
  unit_update(request->file->unit);
  ide_choose_instance(request->file->unit, function, instance);
  refresh_annotations(request->server);
  return NULL;
}
