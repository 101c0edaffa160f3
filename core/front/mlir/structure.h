// The tree-sitter tree of a whole MLIR text, as a list of coarse pieces. An edit changes only the
// part of the tree that it touches.
#pragma once

#include "front/parser.h"

typedef enum {
  PIECE_END, // past the last one
  PIECE_TEXT,
  PIECE_RESULTS, // starts with a value
  PIECE_OPEN,
  PIECE_CLOSE,
  PIECE_FUNCTION,
  PIECE_MODULE,
  PIECE_ALIAS,
  PIECE_RESOURCES,
  PIECE_SPLIT,
  PIECE_DUMP,
  PIECE_COMMENT,
} PieceKind;

typedef struct {
  PieceKind kind;
  Range range;
} Piece;

typedef struct {
  Parser parser;
  TSTree *tree;
  Str text;

  // The pieces from the last seek on, as far as they have been asked for. Comments are left out.
  TSTreeCursor cursor;
  bool has_more;
  Vec(Piece) pieces;
} Structure;

void structure_init(Structure *self);
void structure_free(Structure *self);
// `text` is the text after the edit, and is borrowed until the next one.
void structure_edit(Structure *self, Str text, Range replaced, size_t new_length);
// Makes the first piece that starts at or after the offset the one at index 0.
void structure_seek(Structure *self, size_t offset);
Piece structure_piece(Structure *self, size_t index);
