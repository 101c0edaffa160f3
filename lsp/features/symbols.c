// Symbols of a document and of the workspace, and the calls between functions.
#include "methods.h"

#include "support/spelling.h"

enum { MOST_WORKSPACE_SYMBOLS = 1000 };

// The protocol's SymbolKind.
static const int KINDS[] = {
    [SYMBOL_FUNCTION] = 12, [SYMBOL_STRUCT] = 23, [SYMBOL_FIELD] = 8, [SYMBOL_VARIABLE] = 13,
    [SYMBOL_CONSTANT] = 14, [SYMBOL_MODULE] = 2,  [SYMBOL_DUMP] = 3,
};

// What a DocumentSymbol and a CallHierarchyItem have in common.
static Json *json_from_symbol(const Request *request, const Symbol *symbol) {
  Json *json = cJSON_CreateObject();
  json_set_string(json, "name", symbol->name);
  if (symbol->detail && *symbol->detail)
    json_set_string(json, "detail", symbol->detail);
  json_set_integer(json, "kind",
                   nearest_symbol_kind(request->server->client.symbol_kinds, KINDS[symbol->kind]));
  request_set_range(request, json, "range", symbol->range);
  request_set_range(request, json, "selectionRange", symbol->name_range);
  return json;
}

static Json *symbol_tree(const Request *request, Symbols symbols) {
  Json *array = cJSON_CreateArray();
  VEC_EACH (symbol, &symbols) {
    Json *json = json_push(array, json_from_symbol(request, symbol));
    if (symbol->children.count)
      json_set(json, "children", symbol_tree(request, symbol->children));
  }
  return array;
}

static Json *symbol_information(ValueSet kinds, const char *uri, const ListedSymbol *symbol) {
  Json *json = cJSON_CreateObject();
  json_set_string(json, "name", symbol->name);
  json_set_integer(json, "kind", nearest_symbol_kind(kinds, KINDS[symbol->kind]));
  json_set_string(json, "containerName", symbol->container);
  Json *location = json_set_object(json, "location");
  json_set_string(location, "uri", uri);
  json_set(location, "range", json_from_span(symbol->start, symbol->end));
  return json;
}

Json *handle_document_symbol(Request *request) {
  if (request->server->client.has_symbol_tree)
    return symbol_tree(request, ide_symbols(request->unit, &request->arena));
  ListedSymbols symbols = list_symbols(request->file, &request->arena);
  Json *result = cJSON_CreateArray();
  VEC_EACH (symbol, &symbols)
    json_push(result,
              symbol_information(request->server->client.symbol_kinds, request->file->uri, symbol));
  return result;
}

typedef struct {
  const char *uri;
  const ListedSymbol *symbol;
  size_t order;
} Match;

typedef Vec(Match) Matches;

static void add_matches(Matches *matches, const char *query, const char *uri,
                        ListedSymbols symbols) {
  VEC_EACH (symbol, &symbols) {
    Match match = {uri, symbol, matches->count};
    if (symbol->kind != SYMBOL_VARIABLE && symbol->kind != SYMBOL_DUMP &&
        name_has_letters(str_from(symbol->name), str_from(query)))
      vec_push(matches, match);
  }
}

// The shorter name is the closer match.
static int compare_matches(const void *left, const void *right) {
  const Match *a = left, *b = right;
  int by_length = COMPARE(strlen(a->symbol->name), strlen(b->symbol->name));
  return by_length ? by_length : COMPARE(a->order, b->order);
}

Json *handle_workspace_symbol(Request *request) {
  Server *server = request->server;
  const char *query = json_get_string(request->params, "query");
  if (!query)
    return request_expect(request, "query", "a string");
  Matches matches = {0};
  VEC_EACH (file, &server->files)
    add_matches(&matches, query, (*file)->uri, list_symbols(*file, &request->arena));
  workspace_scan(&server->workspace, server_registry(server), server->client.encoding);
  VEC_EACH (file, &server->workspace.files)
    if (!open_files_find(&server->files, (*file)->uri))
      add_matches(&matches, query, (*file)->uri, (*file)->symbols);

  vec_sort(&matches, compare_matches);
  Json *result = cJSON_CreateArray();
  for (size_t i = 0; i < MIN(matches.count, MOST_WORKSPACE_SYMBOLS); i++)
    json_push(result, symbol_information(server->client.workspace_symbol_kinds,
                                         matches.items[i].uri, matches.items[i].symbol));
  vec_free(&matches);
  return result;
}

static Json *hierarchy_item(const Request *request, const Symbol *function) {
  Json *item = json_from_symbol(request, function);
  json_set_string(item, "uri", request->file->uri);
  return item;
}

Json *handle_prepare_call_hierarchy(Request *request) {
  Symbol function = ide_function_at(request->unit, &request->arena, request->offset);
  if (!function.name)
    return NULL;
  Json *result = cJSON_CreateArray();
  json_push(result, hierarchy_item(request, &function));
  return result;
}

static Json *json_from_calls(const Request *request, CallEdges edges, const char *direction) {
  Json *result = cJSON_CreateArray();
  VEC_EACH (edge, &edges) {
    Json *json = json_push_object(result);
    json_set(json, direction, hierarchy_item(request, &edge->function));
    Json *ranges = json_set_array(json, "fromRanges");
    VEC_EACH (range, &edge->calls)
      json_push(ranges, json_from_range(&request->file->positions, *range));
  }
  return result;
}

Json *handle_incoming_calls(Request *request) {
  CallEdges edges = ide_incoming_calls(request->unit, &request->arena, request->offset);
  return json_from_calls(request, edges, "from");
}

Json *handle_outgoing_calls(Request *request) {
  CallEdges edges = ide_outgoing_calls(request->unit, &request->arena, request->offset);
  return json_from_calls(request, edges, "to");
}
