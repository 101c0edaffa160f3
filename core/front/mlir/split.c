// Functions do not nest, so a function keyword starts an item even where a brace was lost. Where
// the braces leave it open whose `}` something is, indentation decides.
#include "front/mlir/split.h"

#include "ir/text/lexer.h"

// Indices are those of the structure's pieces.
typedef struct {
  Structure *structure;
  Str text;
  ItemKind kind;
  bool is_in_module;
  bool holds_module;   // then it may hold functions too
  bool defines_values; // which the ops after it may use, so that they must be read with it
  size_t column, depth;
} Scan;

static Piece piece_at(const Scan *self, size_t index) {
  return structure_piece(self->structure, index);
}

static Str text_of(const Scan *self, size_t index) {
  return str_trim(str_range(self->text, piece_at(self, index).range));
}

static Str first_token(const Scan *self, size_t index) {
  Str text = text_of(self, index);
  return str_range(text, lex_mlir_token(text, 0).range);
}

// SIZE_MAX for a piece in the middle of a line.
static size_t column_of(const Scan *self, size_t index) {
  size_t at = piece_at(self, index).range.start;
  return starts_its_line(self->text, at) ? at - line_start_before(self->text, at) : SIZE_MAX;
}

static bool is_plain_module(const Scan *self, size_t index) {
  return piece_at(self, index).kind == PIECE_MODULE &&
         str_is_one_of(first_token(self, index), "module builtin.module \"builtin.module\"");
}

static bool ends_part(PieceKind kind) {
  return kind == PIECE_END || kind == PIECE_SPLIT || kind == PIECE_DUMP;
}

static size_t after_braces(const Scan *self, size_t index) {
  size_t depth = 0;
  do {
    depth += piece_at(self, index).kind == PIECE_OPEN;
    depth -= depth && piece_at(self, index).kind == PIECE_CLOSE;
  } while (!ends_part(piece_at(self, ++index).kind) && depth);
  return index;
}

// Where the body of the `module ... {` that is the first piece begins; 0 if there is none.
static size_t module_body(const Scan *self) {
  if (!is_plain_module(self, 0))
    return 0;
  if (text_of(self, 0).data[0] == '"') { // `"builtin.module"() <{...}> ({`, with no label after it
    size_t open = str_ends_with(text_of(self, 0), "<") ? after_braces(self, 1) + 1 : 1;
    return str_ends_with(text_of(self, open - 1), "(") && piece_at(self, open).kind == PIECE_OPEN &&
                   !str_starts_with(text_of(self, open + 1), "^")
               ? open + 1
               : 0;
  }
  size_t index = 1 + str_is(text_of(self, 1), "attributes");
  if (str_ends_with(text_of(self, index - 1), "attributes") &&
      !str_ends_with(text_of(self, index - 1), "@attributes"))
    index = after_braces(self, index);
  return piece_at(self, index).kind == PIECE_OPEN ? index + 1 : 0;
}

static size_t after_module_close(const Scan *self, size_t index) {
  if (str_is(text_of(self, index + 1), ")") && piece_at(self, index + 2).kind == PIECE_OPEN) {
    index = after_braces(self, index + 2);
    index += str_starts_with(text_of(self, index), ":");
  } else {
    index += 1 + str_starts_with(text_of(self, index + 1), ")");
  }
  return index + str_is(first_token(self, index), "loc");
}

static bool nothing_follows_in_module(const Scan *self, size_t index) {
  index = after_module_close(self, index);
  PieceKind kind = piece_at(self, index).kind;
  return ends_part(kind) || kind == PIECE_ALIAS || kind == PIECE_RESOURCES ||
         is_plain_module(self, index);
}

// Or else the brace is one too many, in the item.
static bool closes_module(const Scan *self, size_t index) {
  bool is_outdented = self->column != SIZE_MAX && column_of(self, index) < self->column;
  if (self->depth)
    return self->kind == ITEM_FUNCTION && !self->holds_module && is_outdented &&
           nothing_follows_in_module(self, index);
  size_t next = after_module_close(self, index);
  return is_outdented || nothing_follows_in_module(self, index) || self->column == SIZE_MAX ||
         (piece_at(self, next).kind == PIECE_FUNCTION && !self->column && !column_of(self, next));
}

static bool starts_operation(const Scan *self, size_t index) {
  Str before = index ? text_of(self, index - 1) : str_from(" "), name = first_token(self, index);
  return (piece_at(self, index).kind == PIECE_RESULTS ||
          (memchr(name.data, '.', name.length) &&
           (char_is_letter(name.data[0]) || name.data[0] == '"'))) &&
         !char_is_one_of(str_at(before, before.length - 1), "=,(:");
}

static bool starts_next_item(const Scan *self, size_t index) {
  bool is_flat = self->kind == ITEM_FUNCTION && !self->holds_module;
  switch (piece_at(self, index).kind) {
  case PIECE_END:
  case PIECE_SPLIT:
  case PIECE_DUMP:
    return true;
  case PIECE_CLOSE:
    return self->is_in_module && closes_module(self, index);
  case PIECE_ALIAS:
    return !self->depth || (is_flat && column_of(self, index) == 0);
  case PIECE_RESOURCES:
    return !self->depth;
  case PIECE_FUNCTION:
    return self->depth ? is_flat && column_of(self, index) <= self->column : !self->defines_values;
  default:
    return !self->depth && !self->defines_values &&
           (is_plain_module(self, index) ||
            (self->kind != ITEM_OTHER && starts_operation(self, index) &&
             column_of(self, index) <= MIN(self->column, SIZE_MAX - 1)));
  }
}

static size_t scan(Scan *self) {
  size_t index = 0;
  do {
    PieceKind kind = piece_at(self, index).kind;
    self->defines_values |= self->kind == ITEM_OTHER && !self->depth && kind == PIECE_RESULTS &&
                            starts_operation(self, index);
    self->depth += kind == PIECE_OPEN;
    self->depth -= kind == PIECE_CLOSE && self->depth;
    self->holds_module |= kind == PIECE_MODULE;
  } while (!starts_next_item(self, ++index));
  return index;
}

bool starts_location_alias(Str text) {
  Token name = lex_mlir_token(text, 0);
  return name.kind == TOKEN_ATTRIBUTE_NAME &&
         str_starts_with(str_after(text, name.range.end), " = loc(");
}

static bool is_location_line(const Scan *self, size_t index) {
  Piece piece = piece_at(self, index);
  PieceKind next = piece_at(self, index + 1).kind;
  return piece.kind == PIECE_ALIAS && starts_location_alias(str_range(self->text, piece.range)) &&
         next == PIECE_ALIAS && column_of(self, index + 1) != SIZE_MAX;
}

// An exported file has one for each op, and an item costs more than such an alias does. The names
// decide where a run ends, so that an edit moves no other end.
static size_t after_locations(const Scan *self) {
  enum { USUAL_RUN = 64 };
  size_t count = 0;
  while (is_location_line(self, count))
    if (str_hash(first_token(self, count++)) % USUAL_RUN == 0)
      break;
  return count;
}

static ItemExtent up_to(const Scan *self, size_t index, ItemKind kind, bool ends_in_module) {
  return (ItemExtent){kind, piece_at(self, index).range.start, ends_in_module};
}

ItemExtent mlir_split(Structure *structure, size_t start, bool is_in_module) {
  structure_seek(structure, start);
  Scan self = {structure, structure->text, .is_in_module = is_in_module};
  Piece first = piece_at(&self, 0);
  if (first.range.start > start)
    return up_to(&self, 0, ITEM_OTHER, is_in_module);
  if (first.kind == PIECE_SPLIT || first.kind == PIECE_DUMP)
    return up_to(&self, 1, first.kind == PIECE_SPLIT ? ITEM_SPLIT : ITEM_DUMP, false);
  if (first.kind == PIECE_RESOURCES)
    return up_to(&self, 1, ITEM_RESOURCES, is_in_module);
  if (is_in_module && first.kind == PIECE_CLOSE)
    return up_to(&self, after_module_close(&self, 0), ITEM_MODULE_CLOSE, false);
  size_t body = is_in_module ? 0 : module_body(&self);
  if (body)
    return up_to(&self, body, ITEM_MODULE_OPEN, true);
  size_t locations = after_locations(&self);
  if (locations)
    return up_to(&self, locations, ITEM_ALIAS, is_in_module);
  self.column = column_of(&self, 0);
  self.kind = first.kind == PIECE_FUNCTION ? ITEM_FUNCTION
              : first.kind == PIECE_ALIAS  ? ITEM_ALIAS
                                           : ITEM_OTHER;
  return up_to(&self, scan(&self), self.kind, is_in_module);
}
