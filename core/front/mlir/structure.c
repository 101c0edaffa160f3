#include "front/mlir/structure.h"

#include "support/source.h"

enum { FIRST_WINDOW = 512, LARGEST_WINDOW = 16 << 10 };

void structure_init(Structure *self) {
  static const NodeKindName KINDS[] = {
      {"text", PIECE_TEXT},   {"results", PIECE_RESULTS},     {"open", PIECE_OPEN},
      {"close", PIECE_CLOSE}, {"function", PIECE_FUNCTION},   {"module", PIECE_MODULE},
      {"alias", PIECE_ALIAS}, {"resources", PIECE_RESOURCES}, {"split", PIECE_SPLIT},
      {"dump", PIECE_DUMP},   {"comment", PIECE_COMMENT},     {NULL, 0},
  };
  *self = (Structure){.parser = parser_new(tree_sitter_toy_mlir_structure(), KINDS)};
}

void structure_free(Structure *self) {
  parser_free(&self->parser);
  vec_free(&self->pieces);
}

static void start_at(Structure *self, size_t offset) {
  self->known = range_at(offset);
  self->pieces.count = self->first = 0;
}

void structure_set_text(Structure *self, Str text) {
  self->text = text;
  start_at(self, 0);
}

static void add_piece(Structure *self, Piece piece) {
  bool is_marker = piece.kind == PIECE_SPLIT || piece.kind == PIECE_DUMP;
  if (piece.kind != PIECE_COMMENT && (!is_marker || starts_its_line(self->text, piece.range.start)))
    vec_push(&self->pieces, piece);
}

// A window ends with a line. Its last piece may go on beyond it, and is left to the next window.
static void read_window(Structure *self, size_t size) {
  size_t start = self->known.end, length = self->text.length;
  size_t end = MIN(line_end_after(self->text, MIN(start + size, length)) + 1, length);
  TSTree *tree = parser_parse_any(&self->parser, str_slice(self->text, start, end));
  TSTreeCursor cursor = ts_tree_cursor_new(ts_tree_root_node(tree));
  self->known.end = (uint32_t)end;
  for (bool has_more = ts_tree_cursor_goto_first_child(&cursor); has_more;) {
    TSNode node = ts_tree_cursor_current_node(&cursor);
    Piece piece = {(PieceKind)parser_kind(&self->parser, node),
                   range_shift(parser_range(node), start)};
    has_more = ts_tree_cursor_goto_next_sibling(&cursor);
    if (has_more || end == length)
      add_piece(self, piece);
    else
      self->known.end = piece.range.start;
  }
  ts_tree_cursor_delete(&cursor);
  ts_tree_delete(tree);
}

void structure_seek(Structure *self, size_t offset) {
  if (!range_touches(self->known, offset))
    start_at(self, offset);
  while (self->first && self->pieces.items[self->first - 1].range.start >= offset)
    self->first--;
  while (self->first < self->pieces.count && self->pieces.items[self->first].range.start < offset)
    self->first++;
}

// Windows grow, since an edit needs few pieces, an opened file all, and one piece may be long.
Piece structure_piece(Structure *self, size_t index) {
  index += self->first;
  for (size_t size = MIN(MAX(range_length(self->known), FIRST_WINDOW), LARGEST_WINDOW);
       index >= self->pieces.count && self->known.end < self->text.length; size *= 4)
    read_window(self, size);
  return index < self->pieces.count ? self->pieces.items[index]
                                    : (Piece){PIECE_END, range_at(self->text.length)};
}
