#include "front/mlir/tokens.h"

#include "front/mlir/split.h"

enum { GROUP = -1, COMMENT = -2 };

Parser mlir_parser_new(void) {
  static const NodeKindName KINDS[] = {
      {"source_file", GROUP},
      {"parentheses", GROUP},
      {"brackets", GROUP},
      {"braces", GROUP},
      {"comment", COMMENT},
      {"value", TOKEN_VALUE},
      {"symbol", TOKEN_SYMBOL},
      {"label", TOKEN_LABEL},
      {"attribute_name", TOKEN_ATTRIBUTE_NAME},
      {"type_name", TOKEN_TYPE_NAME},
      {"dense_literal", TOKEN_DENSE},
      {"qualified_name", TOKEN_WORD},
      {"word", TOKEN_WORD},
      {"dimensions", TOKEN_DIMENSIONS},
      {"number", TOKEN_NUMBER},
      {"string", TOKEN_STRING},
      {"arrow", TOKEN_ARROW},
      {NULL, 0},
  };
  return parser_new(tree_sitter_toy_mlir(), KINDS);
}

static char closer_of(char c) {
  return (char)(c == '(' ? ')' : c == '[' ? ']' : c == '{' ? '}' : '\0');
}

static bool is_closer(char c) {
  return c == ')' || c == ']' || c == '}';
}

// The reader applies the limit on nesting; this only keeps tree-sitter safe. A region in the
// generic form takes two brackets, and the attributes inside it may nest as deep again.
static void check_brackets(MlirTokens *self, Str text) {
  uint32_t open[4 * LIMIT_NESTING];
  size_t depth = 0;
  for (size_t at = 0; at < text.length;
       at = text.data[at] == '"' || text.data[at] == '/' ? mlir_skip_lexeme(text, at) : at + 1) {
    char c = text.data[at];
    if (closer_of(c) && depth < COUNT_OF(open)) {
      open[depth++] = (uint32_t)at;
    } else if (is_closer(c) && depth && closer_of(text.data[open[depth - 1]]) == c) {
      depth--;
    } else if (closer_of(c) || is_closer(c)) {
      self->is_too_deep = !is_closer(c);
      self->offender = range_new(at, at + 1);
      return;
    }
  }
  if (depth)
    self->offender = range_new(open[depth - 1], open[depth - 1] + 1);
}

// With its brackets made plain punctuation any text parses, and tree-sitter needs no error
// recovery.
static TSTree *parse_flat(Parser *parser, Str text) {
  Text flat = {0};
  text_add_str(&flat, text);
  VEC_EACH (c, &flat)
    if (closer_of(*c) || is_closer(*c))
      *c = '|';
  TSTree *tree = parser_parse(parser, text_str(&flat), NULL, false);
  text_free(&flat);
  return tree;
}

static void add_leaves(MlirTokens *self, const Parser *parser, const TSTree *tree, Str text) {
  TSTreeCursor cursor = ts_tree_cursor_new(ts_tree_root_node(tree));
  for (bool is_done = false; !is_done;) {
    TSNode node = ts_tree_cursor_current_node(&cursor);
    Token token = {parser_kind(parser, node), {0}};
    if (token.kind == GROUP && ts_tree_cursor_goto_first_child(&cursor))
      continue;
    if (token.kind >= 0) {
      token.range = parser_range(node);
      char c = text.data[token.range.start];
      token.kind = token.kind ? token.kind : c > ' ' && c <= '~' ? c : TOKEN_STRAY;
      vec_push(&self->list, token);
    }
    while (!is_done && !ts_tree_cursor_goto_next_sibling(&cursor))
      is_done = !ts_tree_cursor_goto_parent(&cursor);
  }
  ts_tree_cursor_delete(&cursor);
}

MlirTokens mlir_tokens(Document *document, Item *item) {
  MlirTokens self = {0};
  Str text = item_text(document, item);
  check_brackets(&self, text);
  const TSTree *tree = range_length(self.offender) ? NULL : item_parse(document, item, true);
  TSTree *flat = tree || self.is_too_deep ? NULL : parse_flat(&document->parser, text);
  if (tree || flat)
    add_leaves(&self, &document->parser, tree ? tree : flat, text);
  if (flat)
    ts_tree_delete(flat);
  item_release_tree(item);
  size_t end = self.list.count ? vec_last(&self.list)->range.end : 0;
  vec_push(&self.list, (Token){TOKEN_END, range_at(end)});
  return self;
}
