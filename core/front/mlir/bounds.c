// Whether an edit inside an item leaves all items where they are.
#include "front/mlir/split.h"

// How some lines change the depth of braces: in the end, and at the lowest.
typedef struct {
  bool is_inert; // nothing in them could start an item
  ptrdiff_t last, lowest;
} Depths;

static Depths depths_of(Structure *structure, Str lines) {
  Depths depths = {.is_inert = true};
  structure_set_text(structure, lines);
  Piece piece;
  for (size_t i = 0; (piece = structure_piece(structure, i)).kind != PIECE_END; i++) {
    depths.last += (piece.kind == PIECE_OPEN) - (piece.kind == PIECE_CLOSE);
    depths.lowest = MIN(depths.lowest, depths.last);
    depths.is_inert &= piece.kind == PIECE_TEXT || piece.kind == PIECE_RESULTS ||
                       piece.kind == PIECE_OPEN || piece.kind == PIECE_CLOSE;
  }
  return depths;
}

static bool has_any_of(Str text, const char *characters) {
  for (size_t i = 0; i < text.length; i++)
    if (char_is_one_of(text.data[i], characters))
      return true;
  return false;
}

// A line may be megabytes long. Only the start of a piece tells its kind.
static bool is_deep_in_a_piece(Str text, Range replaced, Str replacement) {
  enum { LONGEST_START = 128 };
  static const char *const BOUNDS = "{}\"/\\\r\n";
  if (replaced.start < LONGEST_START)
    return false;
  Str before = str_slice(text, replaced.start - LONGEST_START, replaced.start);
  return !has_any_of(str_slice(text, replaced.start - 1, replaced.end + 1), BOUNDS) &&
         !has_any_of(replacement, BOUNDS) && !has_any_of(before, "{}\r\n") &&
         str_trim(before).length > LONGEST_START / 2;
}

bool mlir_keeps_bounds(Structure *structure, Str text, Range body, Range replaced,
                       Str replacement) {
  if (replaced.start <= body.start || replaced.end >= body.end)
    return false;
  if (is_deep_in_a_piece(text, replaced, replacement))
    return true;
  Range lines =
      range_new(line_start_before(text, replaced.start), line_end_after(text, replaced.end));
  if (lines.start <= body.start || lines.end >= body.end)
    return false;
  Text edited = {0};
  text_add_str(&edited, str_slice(text, lines.start, replaced.start));
  text_add_str(&edited, replacement);
  text_add_str(&edited, str_slice(text, replaced.end, lines.end));
  Depths old = depths_of(structure, str_range(text, lines)),
         new = depths_of(structure, text_str(&edited));
  text_free(&edited);
  return old.is_inert && new.is_inert && new.last == old.last && new.lowest >= old.lowest;
}
