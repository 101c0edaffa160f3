// What the client has said that it can do.
#pragma once

#include "wire/positions.h"

typedef struct {
  Encoding encoding;
  int64_t process_id; // 0 when it cannot be watched
  int64_t fold_limit;
  bool has_markdown, has_snippets, has_label_offsets, has_symbol_tree, has_action_literals;
  bool has_related_information, has_diagnostic_tags, has_prepare_rename;
  bool has_progress, shows_documents, shows_run_output;
  bool answers_configuration, registers_configuration, refreshes_hints, refreshes_lenses;
} Client;

// From the parameters of `initialize`.
Client client_read(const Json *params);
bool client_has_ended(const Client *self);
