#include "methods.h"

static const Method REQUESTS[] = {
    {"initialize", handle_initialize, NEEDS_NOTHING},
    {"shutdown", handle_shutdown, NEEDS_NOTHING},
    {"textDocument/hover", handle_hover, NEEDS_POSITION},
    {"textDocument/inlayHint", handle_inlay_hint, NEEDS_RANGE},
    {"textDocument/codeLens", handle_code_lens, NEEDS_ANALYSIS},
    {"textDocument/definition", handle_definition, NEEDS_POSITION},
    {"textDocument/references", handle_references, NEEDS_POSITION},
    {"textDocument/documentHighlight", handle_document_highlight, NEEDS_POSITION},
    {"textDocument/prepareRename", handle_prepare_rename, NEEDS_POSITION},
    {"textDocument/rename", handle_rename, NEEDS_POSITION},
    {"textDocument/documentSymbol", handle_document_symbol, NEEDS_ANALYSIS},
    {"workspace/symbol", handle_workspace_symbol, NEEDS_NOTHING},
    {"textDocument/prepareCallHierarchy", handle_prepare_call_hierarchy, NEEDS_POSITION},
    {"callHierarchy/incomingCalls", handle_incoming_calls, NEEDS_ITEM},
    {"callHierarchy/outgoingCalls", handle_outgoing_calls, NEEDS_ITEM},
    {"textDocument/completion", handle_completion, NEEDS_POSITION},
    {"textDocument/signatureHelp", handle_signature_help, NEEDS_POSITION},
    {"textDocument/semanticTokens/full", handle_semantic_tokens, NEEDS_ANALYSIS},
    {"textDocument/semanticTokens/range", handle_semantic_tokens, NEEDS_RANGE},
    {"textDocument/foldingRange", handle_folding_range, NEEDS_ANALYSIS},
    {"textDocument/selectionRange", handle_selection_range, NEEDS_ANALYSIS},
    {"textDocument/codeAction", handle_code_action, NEEDS_RANGE},
    {"textDocument/formatting", handle_formatting, NEEDS_ANALYSIS},
    {"textDocument/rangeFormatting", handle_formatting, NEEDS_RANGE},
    {"workspace/executeCommand", handle_command, NEEDS_NOTHING},
    {"toy/passCatalog", handle_pass_catalog, NEEDS_NOTHING},
    {"toy/passes", handle_passes, NEEDS_STAGES},
    {"toy/stage", handle_stage, NEEDS_STAGES},
    {"toy/steps", handle_steps, NEEDS_STAGES},
    {"toy/graph", handle_graph, NEEDS_STAGES},
    {"toy/bisect", handle_bisect, NEEDS_STAGES},
    {"toy/part", handle_part, NEEDS_POSITION},
    {"toy/dialects", handle_dialects, NEEDS_ANALYSIS},
    {"toy/tools", handle_tools, NEEDS_TEXT},
    {0},
};

// `exit` is not among them because it counts in any state.
static const Method NOTIFICATIONS[] = {
    {"initialized", handle_initialized, NEEDS_NOTHING},
    {"textDocument/didOpen", handle_open, NEEDS_NOTHING},
    {"textDocument/didChange", handle_change, NEEDS_TEXT},
    {"textDocument/didSave", handle_save, NEEDS_TEXT},
    {"textDocument/didClose", handle_close, NEEDS_TEXT},
    {"workspace/didChangeWatchedFiles", handle_change_on_disk, NEEDS_NOTHING},
    {"workspace/didChangeConfiguration", handle_change_configuration, NEEDS_NOTHING},
    {"workspace/didChangeWorkspaceFolders", handle_change_folders, NEEDS_NOTHING},
    {"$/cancelRequest", handle_cancel_request, NEEDS_NOTHING},
    {"window/workDoneProgress/cancel", handle_cancel_progress, NEEDS_NOTHING},
    {0},
};

const Method *method_find(const char *name, bool is_request) {
  for (const Method *method = is_request ? REQUESTS : NOTIFICATIONS; method->name; method++)
    if (strcmp(method->name, name) == 0)
      return method;
  return NULL;
}
