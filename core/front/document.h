// A Toy or MLIR text under edit, and its IR.
//
// The text is cut into top-level items. Each keeps its own IR, source index and diagnostics, with
// ranges relative to its start, and is built again only when its text or what it uses has changed.
#pragma once

#include "front/parser.h"
#include "ir/symbol.h"
#include "ir/text/mention.h"
#include "ir/text/reader.h"
#include "support/diagnostic.h"

typedef enum { LANGUAGE_TOY, LANGUAGE_MLIR } Language;

typedef enum {
  ITEM_OTHER,
  ITEM_FUNCTION,
  ITEM_STRUCT,
  ITEM_ALIAS,
  ITEM_MODULE_OPEN, // `module {`: the functions inside are items of their own
  ITEM_MODULE_CLOSE,
  ITEM_SPLIT,     // `// -----`
  ITEM_RESOURCES, // `{-# ... #-}`
} ItemKind;

typedef struct {
  ItemKind kind;
  Range range; // from its first token to the next item's
  bool is_in_module;
  size_t section; // how many splits come before it
  size_t scope;   // items with the same number see each other's symbols

  TSTree *tree; // kept for items that are large or being edited
  bool was_edited;
  struct ToySyntax *syntax;
  // Of a large Toy function: its last correct syntax, and how much of that text is still the same.
  struct ToySyntax *old_syntax;
  size_t same_at_start, same_at_end;

  uint64_t serial; // unique to each build; 0 before the first
  uint64_t inputs; // a hash of what that build used of other items
  Arena arena;
  Diagnostics diagnostics;
  Mentions mentions;
  Op *holder;         // a module op around its operations; NULL if it has none
  OpList symbol_uses; // MLIR only, like `alias`
  Alias alias;
  struct ToySignature *signature;
} Item;

typedef struct {
  Language language;
  Context *context;
  Source source;
  Vec(Item *) items;
  Diagnostics diagnostics; // of all items and of the links between them, with absolute ranges
  Map functions, structs;  // Toy's items, by name

  Parser parser;
  uint64_t last_serial;
  size_t fresh_context_size;
  bool is_stale;
} Document;

Document *document_new(Language language, Str text);
void document_delete(Document *self);
// Until the next update, only the source may be looked at.
void document_edit(Document *self, Range range, Str replacement);
void document_update(Document *self);

size_t document_section_count(const Document *self);
// From the start of a section to the next split.
Range document_section_range(const Document *self, size_t section);
// A copy of a section's IR, with absolute ranges. It is valid until the document changes.
Module *document_module(const Document *self, size_t section);

// The index of the item that holds the offset; the document must have items.
size_t document_item_at(const Document *self, size_t offset);

static inline Str item_text(const Document *document, const Item *item) {
  return str_range(source_str(&document->source), item->range);
}

// For the two front ends: drops what was built of an item, and gives it a new serial and holder.
Builder item_start_build(Document *document, Item *item, uint64_t inputs);
// Parses an item's own text, incrementally if it has a tree. The result is the item's `tree`.
const TSTree *item_parse(Document *document, Item *item, bool is_hurried);
// Drops the tree unless it is likely to save time at the next edit.
void item_release_tree(Item *item);
