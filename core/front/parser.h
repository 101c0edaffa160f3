// tree-sitter, made safe for any bytes and bounded in time.
#pragma once

#include "support/str.h"

#include <tree_sitter/api.h>

const TSLanguage *tree_sitter_toy(void);
const TSLanguage *tree_sitter_toy_mlir(void);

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

// NULL if the text has an error. Error recovery takes quadratic time, so when `is_hurried`, a parse
// that takes far longer than a correct text needs is given up too.
TSTree *parser_parse(Parser *self, Str text, const TSTree *old_tree, bool is_hurried);
// Tells a tree of an edit, so that it can be the next parse's `old_tree`.
void parser_edit_tree(TSTree *tree, Range replaced, size_t new_length);

static inline int parser_kind(const Parser *self, TSNode node) {
  return self->kinds[ts_node_symbol(node)];
}

static inline Range parser_range(TSNode node) {
  return (Range){ts_node_start_byte(node), ts_node_end_byte(node)};
}
