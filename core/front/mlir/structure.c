#include "front/mlir/structure.h"

#include "support/source.h"
#include "support/unicode.h"

enum { LONGEST_BOM = 3 };

void structure_init(Structure *self) {
  static const NodeKindName KINDS[] = {
      {"text", PIECE_TEXT},   {"results", PIECE_RESULTS},     {"open", PIECE_OPEN},
      {"close", PIECE_CLOSE}, {"function", PIECE_FUNCTION},   {"module", PIECE_MODULE},
      {"alias", PIECE_ALIAS}, {"resources", PIECE_RESOURCES}, {"split", PIECE_SPLIT},
      {"dump", PIECE_DUMP},   {"comment", PIECE_COMMENT},     {NULL, 0},
  };
  *self = (Structure){.parser = parser_new(tree_sitter_toy_mlir_structure(), KINDS)};
}

static void drop_tree(Structure *self) {
  if (!self->tree)
    return;
  ts_tree_cursor_delete(&self->cursor);
  ts_tree_delete(self->tree);
}

void structure_free(Structure *self) {
  drop_tree(self);
  parser_free(&self->parser);
  vec_free(&self->pieces);
}

void structure_edit(Structure *self, Str text, Range replaced, size_t new_length) {
  // An edit at the very start may make or unmake a byte order mark out of bytes that it leaves.
  TSTree *old = replaced.start >= LONGEST_BOM ? self->tree : NULL;
  if (old)
    parser_edit_tree(old, replaced, new_length);
  TSTree *tree = parser_parse_file(&self->parser, text, old);
  drop_tree(self);
  self->tree = tree;
  self->text = text;
  self->cursor = ts_tree_cursor_new(ts_tree_root_node(tree));
}

static void add_piece(Structure *self) {
  TSNode node = ts_tree_cursor_current_node(&self->cursor);
  Piece piece = {(PieceKind)parser_kind(&self->parser, node), parser_range(node)};
  bool is_marker = piece.kind == PIECE_SPLIT || piece.kind == PIECE_DUMP;
  if (piece.kind != PIECE_COMMENT && (!is_marker || starts_its_line(self->text, piece.range.start)))
    vec_push(&self->pieces, piece);
  self->has_more = ts_tree_cursor_goto_next_sibling(&self->cursor);
}

void structure_seek(Structure *self, size_t offset) {
  self->pieces.count = 0;
  ts_tree_cursor_reset(&self->cursor, ts_tree_root_node(self->tree));
  self->has_more = ts_tree_cursor_goto_first_child_for_byte(&self->cursor, (uint32_t)offset) >= 0;
  while (self->has_more && ts_node_start_byte(ts_tree_cursor_current_node(&self->cursor)) < offset)
    self->has_more = ts_tree_cursor_goto_next_sibling(&self->cursor);
}

Piece structure_piece(Structure *self, size_t index) {
  while (index >= self->pieces.count && self->has_more)
    add_piece(self);
  return index < self->pieces.count ? self->pieces.items[index]
                                    : (Piece){PIECE_END, range_at(self->text.length)};
}
