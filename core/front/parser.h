// tree-sitter, made safe for any bytes and bounded in its work.
#pragma once

#include "support/str.h"
#include "support/vec.h"

#include <tree_sitter/api.h>

const TSLanguage *tree_sitter_toy(void);
const TSLanguage *tree_sitter_toy_mlir_structure(void);

typedef struct {
  TSParser *parser;
  int *kinds; // by the grammar's symbol
} Parser;

// What a named node of the grammar is to the front end. A list ends with a NULL name.
typedef struct {
  const char *name;
  int kind;
} NodeKindName;

// Nodes that the list leaves out get the kind 0.
Parser parser_new(const TSLanguage *language, const NodeKindName *kinds);
void parser_free(Parser *self);

// NULL if the text has an error. Error recovery takes quadratic time, so with `may_be_wrong` the
// parser is watched, and stopped when it is found recovering.
TSTree *parser_parse(Parser *self, Str text, const TSTree *old_tree, bool may_be_wrong);
// For a grammar in which any text parses.
TSTree *parser_parse_any(Parser *self, Str text);
// Tells a tree of an edit, so that it can be the next parse's `old_tree`.
void parser_edit_tree(TSTree *tree, Range replaced, size_t new_length);

static inline int parser_kind(const Parser *self, TSNode node) {
  return self->kinds[ts_node_symbol(node)];
}

static inline Range parser_range(TSNode node) {
  return (Range){ts_node_start_byte(node), ts_node_end_byte(node)};
}
