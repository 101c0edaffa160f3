// The text's structure: folds, selections and semantic tokens.
#include "methods.h"

// Clients need not follow a chain of parents to any depth, and cJSON recurses along it.
enum { DEEPEST_SELECTION = 100 };

Json *handle_folding_range(Request *request) {
  Folds folds = ide_folds(request->unit, &request->arena);
  Json *result = cJSON_CreateArray();
  int64_t room = request->server->client.fold_limit;
  VEC_EACH (fold, &folds) {
    if (room-- <= 0)
      break;
    Json *json = json_push_object(result);
    json_set_integer(json, "startLine", (int64_t)fold->first_line);
    json_set_integer(json, "endLine", (int64_t)fold->last_line);
    if (fold->is_comment && request->server->client.has_comment_folds)
      json_set_string(json, "kind", "comment");
  }
  return result;
}

static Json *selection_at(Request *request, size_t offset) {
  Ranges ranges = ide_selections(request->unit, &request->arena, offset);
  Json *innermost = cJSON_CreateObject(), *json = innermost;
  for (size_t i = 0; i < MIN(ranges.count, DEEPEST_SELECTION); i++) {
    if (i)
      json = json_set_object(json, "parent");
    request_set_range(request, json, "range", ranges.items[i]);
  }
  return innermost;
}

Json *handle_selection_range(Request *request) {
  const Json *positions = json_get(request->params, "positions");
  Json *result = cJSON_CreateArray();
  bool is_valid = cJSON_IsArray(positions);
  EACH_JSON (position, positions) {
    size_t offset;
    is_valid = is_valid && positions_read_offset(&request->file->positions, position, &offset);
    if (is_valid)
      json_push(result, selection_at(request, offset));
  }
  if (is_valid)
    return result;
  cJSON_Delete(result);
  return request_expect(request, "positions", "an array of positions");
}

static const char *const TOKEN_TYPES[] = {
    [HIGHLIGHT_VARIABLE] = "variable", [HIGHLIGHT_PARAMETER] = "parameter",
    [HIGHLIGHT_FUNCTION] = "function", [HIGHLIGHT_STRUCT] = "struct",
    [HIGHLIGHT_FIELD] = "property",    [HIGHLIGHT_OPERATION] = "keyword",
    [HIGHLIGHT_LABEL] = "label",       [HIGHLIGHT_ALIAS] = "type",
};

static const char *const TOKEN_MODIFIERS[] = {"declaration", "defaultLibrary"};

Json *token_legend(void) {
  Json *legend = cJSON_CreateObject();
  json_set(legend, "tokenTypes", cJSON_CreateStringArray(TOKEN_TYPES, COUNT_OF(TOKEN_TYPES)));
  json_set(legend, "tokenModifiers",
           cJSON_CreateStringArray(TOKEN_MODIFIERS, COUNT_OF(TOKEN_MODIFIERS)));
  return legend;
}

// Five numbers a token, whose place is relative to the one before.
Json *handle_semantic_tokens(Request *request) {
  Positions *positions = &request->file->positions;
  Highlights highlights = ide_highlights(request->unit, &request->arena, request->range);
  Text data = {0};
  text_add(&data, "[");
  Position last = {0};
  VEC_EACH (token, &highlights) {
    Position at = positions_locate(positions, token->range.start);
    Str name = str_range(source_str(positions->source), token->range);
    size_t numbers[] = {at.line - last.line, at.column - (at.line == last.line ? last.column : 0),
                        encoded_length(positions->encoding, name), token->kind,
                        (token->defines ? 1u : 0u) | (token->is_builtin ? 2u : 0u)};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
      if (data.count > 1)
        text_add_char(&data, ',');
      text_add_integer(&data, (int64_t)numbers[i]);
    }
    last = at;
  }
  text_add(&data, "]");
  Json *result = cJSON_CreateObject();
  json_set(result, "data", json_from_printed(&data));
  return result;
}
