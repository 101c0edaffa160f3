#include "client.h"

#include "platform/process.h"

bool client_has_ended(const Client *self) {
  return self->process_id && process_has_ended((int)self->process_id);
}

static void read_text_capabilities(Client *self, const Json *text) {
  self->has_markdown = json_array_has(json_get(text, "hover.contentFormat"), "markdown");
  self->has_snippets = json_is_true(text, "completion.completionItem.snippetSupport");
  self->has_label_offsets = json_is_true(
      text, "signatureHelp.signatureInformation.parameterInformation.labelOffsetSupport");
  self->has_symbol_tree = json_is_true(text, "documentSymbol.hierarchicalDocumentSymbolSupport");
  self->has_action_literals = json_get(text, "codeAction.codeActionLiteralSupport");
  self->has_related_information = json_is_true(text, "publishDiagnostics.relatedInformation");
  self->has_diagnostic_tags = json_get(text, "publishDiagnostics.tagSupport");
  self->has_prepare_rename = json_is_true(text, "rename.prepareSupport");
  if (!json_get_integer(text, "foldingRange.rangeLimit", &self->fold_limit))
    self->fold_limit = INT64_MAX;
}

Client client_read(const Json *params) {
  const Json *capabilities = json_get(params, "capabilities");
  const Json *workspace = json_get(capabilities, "workspace");
  bool has_utf8 = json_array_has(json_get(capabilities, "general.positionEncodings"), "utf-8");
  Client client = {
      .encoding = has_utf8 ? ENCODING_UTF8 : ENCODING_UTF16,
      .has_progress = json_is_true(capabilities, "window.workDoneProgress"),
      .shows_documents = json_is_true(capabilities, "window.showDocument.support") ||
                         json_is_true(params, "initializationOptions.showsDocuments"),
      .shows_run_output = json_is_true(params, "initializationOptions.showsRunOutput"),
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
