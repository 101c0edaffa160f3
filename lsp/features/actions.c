// Code actions and formatting.
#include "methods.h"
#include "platform/system.h"

#define KIND_FIX "quickfix"
#define KIND_REWRITE "refactor.rewrite"
// Editors do not light a bulb for source actions, which suits those that apply everywhere.
#define KIND_COMMAND "source.toy"

enum { WIDEST_INDENT = 16 };

Json *action_kinds(void) {
  const char *kinds[] = {KIND_FIX, KIND_REWRITE, KIND_COMMAND};
  return cJSON_CreateStringArray(kinds, COUNT_OF(kinds));
}

// Kinds form a hierarchy: asking for `refactor` includes `refactor.rewrite`.
static bool is_wanted(const Request *request, const char *kind) {
  const Json *only = json_get(request->params, "context.only");
  EACH_JSON (wanted, only) {
    const char *prefix = cJSON_GetStringValue(wanted);
    if (prefix && str_starts_with(str_from(kind), prefix) &&
        (!*prefix || !kind[strlen(prefix)] || kind[strlen(prefix)] == '.'))
      return true;
  }
  return !cJSON_GetArraySize(only);
}

static void add_edit_actions(Request *request, Json *result) {
  Actions actions = ide_actions(request->file->unit, &request->arena, request->range);
  Actions more =
      ide_test_actions(request->unit, &request->arena, request->range, &request->file->from_tool);
  VEC_EACH (action, &more)
    arena_push(&request->arena, &actions, *action);
  VEC_EACH (action, &actions) {
    const char *kind = action->fixes ? KIND_FIX : KIND_REWRITE;
    if (!is_wanted(request, kind))
      continue;
    Json *json = json_push_object(result);
    json_set_string(json, "title", action->title);
    json_set_string(json, "kind", kind);
    json_set(json, "edit", json_from_workspace_edit(request->file, action->edits));
    if (action->fixes)
      json_push(json_set_array(json, "diagnostics"),
                json_from_diagnostic(&request->server->client, request->file, action->fixes));
  }
}

static void add_command(const Request *request, Json *result, Json *command) {
  if (!request->server->client.has_action_literals) {
    json_push(result, command);
    return;
  }
  Json *action = json_push_object(result);
  json_set_string(action, "title", json_get_string(command, "title"));
  json_set_string(action, "kind", KIND_COMMAND);
  json_set(action, "command", command);
}

static Json *checked_run_command(const OpenFile *file) {
  Json *command = json_from_command(file, "Run with checks", "toy.run", NULL);
  json_set_bool(json_push_object(cJSON_GetObjectItem(command, "arguments")), "interpret", true);
  return command;
}

// Whatever a lens does is an action too, for editors that have no lenses.
static void add_command_actions(Request *request, Json *result) {
  const OpenFile *file = request->file;
  const Source *source = unit_source(file->unit);
  Lenses lenses = ide_lenses(request->unit, &request->arena);
  bool can_run = false;
  VEC_EACH (lens, &lenses) {
    can_run |= lens->kind == LENS_RUN;
    Range line = source_line(source, source_line_of(source, lens->range.start));
    if (lens->kind == LENS_INSTANCE && range_overlaps(line, request->range))
      add_command(request, result, json_from_lens_command(file, lens));
  }
  RunLineCommands lines = run_line_commands(request);
  VEC_EACH (line, &lines) {
    if (range_overlaps(line->range, request->range))
      add_command(request, result, line->command);
    else
      cJSON_Delete(line->command);
  }
  lines = part_commands(request);
  VEC_EACH (line, &lines)
    add_command(request, result, line->command);
  if (can_run)
    add_command(request, result, json_from_command(file, "Run", "toy.run", NULL));
  if (can_run && !TOY_WEB_ASSEMBLY) // there every run has them
    add_command(request, result, checked_run_command(file));
  add_command(request, result, json_from_command(file, "Show passes", "toy.showStage", NULL));
  if (TOY_WEB_ASSEMBLY)
    return;
  add_command(request, result,
              json_from_command(file, "Show LLVM IR", "toy.showStage", "llvm-ir", NULL));
  add_command(request, result,
              json_from_command(file, "Show assembly", "toy.showStage", "assembly", NULL));
}

Json *handle_code_action(Request *request) {
  Json *result = cJSON_CreateArray();
  if (request->server->client.has_action_literals &&
      (is_wanted(request, KIND_FIX) || is_wanted(request, KIND_REWRITE)))
    add_edit_actions(request, result);
  if (is_wanted(request, KIND_COMMAND))
    add_command_actions(request, result);
  return result;
}

// An option that is absent, or makes no sense, leaves the standard style.
static FormatStyle read_style(Request *request) {
  const Json *options = json_get(request->params, "options");
  FormatStyle style = {
      .keeps_trailing_space = cJSON_IsFalse(json_get(options, "trimTrailingWhitespace")),
      .keeps_missing_line_end = cJSON_IsFalse(json_get(options, "insertFinalNewline")),
      .keeps_final_blank_lines = cJSON_IsFalse(json_get(options, "trimFinalNewlines")),
  };
  int64_t width;
  if (cJSON_IsFalse(json_get(options, "insertSpaces")))
    style.indent = "\t";
  else if (json_get_integer(options, "tabSize", &width) && width > 0 && width <= WIDEST_INDENT)
    style.indent = arena_printf(&request->arena, "%*s", (int)width, "");
  return style;
}

Json *handle_formatting(Request *request) {
  Edits edits = {0};
  if (!ide_format(request->unit, &request->arena, request->range, read_style(request), &edits))
    return NULL;
  return json_from_edits(request->file, edits);
}
