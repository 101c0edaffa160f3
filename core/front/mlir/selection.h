// The ops of one region that are to be read again.
#pragma once

#include "front/mlir/item.h"

// Chosen ops that follow each other in one block.
typedef struct {
  size_t first, last; // among the ops
  Range text;         // up to whatever comes next
} Run;

typedef struct {
  Region *region;
  OpList ops; // all that stand directly in its text
  bool *is_chosen;
  bool has_grown;
  bool is_outgrown; // something was chosen that is in none of the ops
  Vec(Run) runs;    // after selection_settle
} Selection;

Selection selection_new(Region *region);
void selection_free(Selection *self);

// Where the ops of a block may stand: between its header and the next, or the closing brace.
Range block_text(const Block *block);
// The ops whose text the range touches, and so many of their neighbours in the block.
void selection_add(Selection *self, Range range, size_t before, size_t after);
void selection_add_line_after(Selection *self, Str text, size_t offset);
// Makes the runs. False if reading them would not pay, or could not be enough.
bool selection_settle(Selection *self);
// The run that holds the offset, or NULL.
const Run *selection_run_at(const Selection *self, size_t offset);
// The runs, each followed by enough for the reader to look ahead. False if one ends inside a token.
bool selection_lex(const Selection *self, Str text, Tokens *tokens);
