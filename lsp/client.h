// What the client has said that it can do.
#pragma once

#include "wire/positions.h"

// Bit N stands for the value N of one of the protocol's enumerations.
typedef uint64_t ValueSet;

typedef struct {
  Encoding encoding;
  int64_t process_id; // 0 when it cannot be watched
  int64_t fold_limit;
  bool has_markdown, has_snippets, has_label_offsets, has_symbol_tree, has_action_literals;
  bool has_related_information, has_prepare_rename, has_comment_folds;
  ValueSet diagnostic_tags, symbol_kinds, workspace_symbol_kinds, completion_kinds;
  bool has_progress, shows_documents, shows_run_output;
  bool is_restricted; // its user does not trust the workspace
  bool answers_configuration, registers_configuration, refreshes_hints, refreshes_lenses;
} Client;

// From the parameters of `initialize`.
Client client_read(const Json *params);
bool client_has_ended(const Client *self);

bool value_set_has(ValueSet self, int value);
// The kind itself if the set has it, or else the nearest one of the protocol's first version.
int nearest_symbol_kind(ValueSet known, int kind);
int nearest_completion_kind(ValueSet known, int kind);
