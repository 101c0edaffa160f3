// The methods that the server answers, and their handlers by file.
#pragma once

#include "request.h"

typedef struct {
  const char *name;
  Handler *handle;
  Needs needs;
} Method;

// NULL for an unknown one.
const Method *method_find(const char *name, bool is_request);

// lifecycle.c
Handler handle_initialize, handle_shutdown;

// configuration.c
Handler handle_initialized, handle_change_configuration, handle_change_folders;
// Takes the whole configuration: a setting that it lacks goes back to its initial value.
void configuration_apply(Server *server, const Json *settings);
void configuration_receive(Server *server, Response response);
// Asks the client to request hints and lenses again.
void refresh_annotations(Server *server);

// sync.c
Handler handle_open, handle_change, handle_save, handle_close, handle_change_on_disk;

// watch.c
// When watch_advance has something to do; INT64_MAX for never.
int64_t watch_next_moment(const Server *server);
void watch_advance(Server *server);
// Sends a notification whose one parameter is the file's `uri`.
void notify_of_file(Server *server, const char *method, const OpenFile *file);

// commands.c
Handler handle_command;
Json *command_names(void);
// A Command whose first argument is the file's URI. Further strings follow, then NULL.
Json *json_from_command(const OpenFile *file, const char *title, const char *name, ...)
    __attribute__((sentinel));

// loading/loading.c
void dialects_start_early(Server *server, OpenFile *file);
// Analyses the file, and starts to gather its dialects if they may have changed.
void dialects_update(Server *server, OpenFile *file);
// Says whether it has postponed the request: for a file's first dialects, or for the one named.
bool dialects_await(Request *request, Str dialect);
void dialects_stop_holding(OpenFile *file);
void dialects_mark_all_stale(Server *server);
// Closes the file itself too.
void dialects_close(Server *server, OpenFile *file);
// For `--gathered-dialects`. The file may be NULL. NULL if it cannot be written.
const char *dialects_path_for_toyc(Server *server, const OpenFile *file, Arena *arena);

// loading/status.c
Handler handle_dialects;
void dialects_publish_problems(Server *server);
// After a gathering.
void dialects_report(Server *server, const OpenFile *file);

// loading/uses.c
Handler handle_uses_of_definition;
Json *uses_in_workspace(Request *request, const char *name);

// features/actions.c
Handler handle_code_action, handle_formatting;
Json *action_kinds(void);

// features/annotations.c
Handler handle_hover, handle_inlay_hint, handle_code_lens, handle_choose_instance;
Json *json_from_lens_command(const OpenFile *file, const Lens *lens);

// features/run_lines.c
typedef struct {
  Range range;
  Json *command; // the caller's to use or delete
} RunLineCommand;

typedef Vec(RunLineCommand) RunLineCommands;

RunLineCommands run_line_commands(Request *request);
// For the part of a split file in which the request's range starts.
RunLineCommands part_commands(Request *request);
Handler handle_part, handle_tools;

// features/catalog.c
Handler handle_pass_catalog;

// features/completion.c
Handler handle_completion, handle_signature_help;

// features/diagnostics.c
Json *json_from_diagnostic(const Client *client, OpenFile *file, const Diagnostic *diagnostic);
void publish_diagnostics(Server *server, OpenFile *file);
void clear_diagnostics(Server *server, const OpenFile *file);

// features/navigation.c
Handler handle_definition, handle_references, handle_document_highlight;
Handler handle_prepare_rename, handle_rename;

// features/structure.c
Handler handle_folding_range, handle_selection_range, handle_semantic_tokens;
Json *token_legend(void);

// features/symbols.c
Handler handle_document_symbol, handle_workspace_symbol;
Handler handle_prepare_call_hierarchy, handle_incoming_calls, handle_outgoing_calls;

// jobs/catalogs.c
// These two may postpone the request, and then give none.
Catalog tool_catalog(Request *request, const char *path, ConsentList consents);
// None for a tool that has not been allowed.
Catalog catalog_for_name(Request *request, PassName name);

// jobs/verdicts.c
Handler handle_run_test;
void check_with_allowed_tool(Request *request);

// jobs/job.c
Handler handle_cancel_request, handle_cancel_progress;

// jobs/passes.c
Handler handle_steps, handle_graph;
Handler handle_passes, handle_stage, handle_show_stage, handle_show_pipeline, handle_bisect;

// jobs/run.c
Handler handle_run;
