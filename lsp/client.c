#include "client.h"

#include "platform/process.h"

// Every client knows the kinds of symbols and of completions up to this one.
enum { LAST_ORIGINAL_KIND = 18, VALUE_SET_SIZE = 64 };

bool client_has_ended(const Client *self) {
  return self->process_id && process_has_ended((int)self->process_id);
}

bool value_set_has(ValueSet self, int value) {
  return self >> value & 1;
}

int nearest_symbol_kind(ValueSet known, int kind) {
  enum { CLASS = 5 }; // for a struct, our only later kind
  return kind <= LAST_ORIGINAL_KIND || value_set_has(known, kind) ? kind : CLASS;
}

int nearest_completion_kind(ValueSet known, int kind) {
  enum { CLASS = 7, VALUE = 12, STRUCT = 22 };
  if (kind <= LAST_ORIGINAL_KIND || value_set_has(known, kind))
    return kind;
  return kind == STRUCT ? CLASS : VALUE;
}

static ValueSet read_value_set(const Json *capabilities, const char *path) {
  ValueSet set = 0;
  EACH_JSON (value, json_get(json_get(capabilities, path), "valueSet"))
    if (cJSON_IsNumber(value) && value->valueint >= 0 && value->valueint < VALUE_SET_SIZE)
      set |= (ValueSet)1 << value->valueint;
  return set;
}

// For a list in the order of the client's preference: whether it has the choice before the
// fallback.
static bool prefers(const Json *list, const char *choice, const char *fallback) {
  EACH_JSON (item, list) {
    Str name = str_from(cJSON_IsString(item) ? item->valuestring : "");
    if (str_is(name, choice) || str_is(name, fallback))
      return str_is(name, choice);
  }
  return false;
}

static void read_text_capabilities(Client *self, const Json *text) {
  self->has_markdown = prefers(json_get(text, "hover.contentFormat"), "markdown", "plaintext");
  self->has_snippets = json_is_true(text, "completion.completionItem.snippetSupport");
  self->has_label_offsets = json_is_true(
      text, "signatureHelp.signatureInformation.parameterInformation.labelOffsetSupport");
  self->has_symbol_tree = json_is_true(text, "documentSymbol.hierarchicalDocumentSymbolSupport");
  self->has_action_literals = json_get(text, "codeAction.codeActionLiteralSupport");
  self->has_related_information = json_is_true(text, "publishDiagnostics.relatedInformation");
  self->diagnostic_tags = read_value_set(text, "publishDiagnostics.tagSupport");
  self->symbol_kinds = read_value_set(text, "documentSymbol.symbolKind");
  self->completion_kinds = read_value_set(text, "completion.completionItemKind");
  const Json *fold_kinds = json_get(text, "foldingRange.foldingRangeKind.valueSet");
  self->has_comment_folds = !fold_kinds || json_array_has(fold_kinds, "comment");
  self->has_prepare_rename = json_is_true(text, "rename.prepareSupport");
  if (!json_get_integer(text, "foldingRange.rangeLimit", &self->fold_limit))
    self->fold_limit = INT64_MAX;
}

Client client_read(const Json *params) {
  const Json *capabilities = json_get(params, "capabilities");
  const Json *workspace = json_get(capabilities, "workspace");
  bool has_utf8 = prefers(json_get(capabilities, "general.positionEncodings"), "utf-8", "utf-16");
  Client client = {
      .encoding = has_utf8 ? ENCODING_UTF8 : ENCODING_UTF16,
      .workspace_symbol_kinds = read_value_set(workspace, "symbol.symbolKind"),
      .has_progress = json_is_true(capabilities, "window.workDoneProgress"),
      .shows_documents = json_is_true(capabilities, "window.showDocument.support") ||
                         json_is_true(params, "initializationOptions.showsDocuments"),
      .shows_run_output = json_is_true(params, "initializationOptions.showsRunOutput"),
      .is_restricted = json_is_true(params, "initializationOptions.isRestricted"),
      .answers_configuration = json_is_true(workspace, "configuration"),
      .registers_configuration =
          json_is_true(workspace, "didChangeConfiguration.dynamicRegistration"),
      .refreshes_hints = json_is_true(workspace, "inlayHint.refreshSupport"),
      .refreshes_lenses = json_is_true(workspace, "codeLens.refreshSupport"),
  };
  read_text_capabilities(&client, json_get(capabilities, "textDocument"));

  // A process that cannot be seen even now is outside our container, or on another machine.
  json_get_integer(params, "processId", &client.process_id);
  if (client.process_id < 0 || client.process_id > INT32_MAX || client_has_ended(&client))
    client.process_id = 0;
  return client;
}
