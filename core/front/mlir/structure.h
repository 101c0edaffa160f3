// MLIR text as a list of coarse pieces, which tree-sitter finds a window at a time. No tree of the
// whole file is kept: tree-sitter builds a long repetition anew after any edit in it, and that
// takes ten times as long as all else that a keystroke costs.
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
  Str text;
  Range known;       // the text that `pieces` covers
  Vec(Piece) pieces; // without comments
  size_t first;      // where the last seek led
} Structure;

void structure_init(Structure *self);
void structure_free(Structure *self);
// The text is borrowed until the next one is set.
void structure_set_text(Structure *self, Str text);
// Makes the first piece at or after the offset the one at index 0. No piece may span the offset.
void structure_seek(Structure *self, size_t offset);
Piece structure_piece(Structure *self, size_t index);
