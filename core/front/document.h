// A Toy or MLIR text under edit, and its IR.
//
// The text is cut into top-level items. Each keeps its own IR, source index and diagnostics, with
// ranges relative to its start, and is built again only when its text or what it uses has changed.
#pragma once

#include "ir/rewriter.h"
#include "ir/text/mention.h"
#include "support/diagnostic.h"

typedef enum { LANGUAGE_TOY, LANGUAGE_MLIR } Language;

typedef enum {
  ITEM_OTHER,
  ITEM_FUNCTION,
  ITEM_STRUCT,
  ITEM_ALIAS,       // or a run of those for locations, a line each
  ITEM_MODULE_OPEN, // `module {`: the functions inside are items of their own
  ITEM_MODULE_CLOSE,
  ITEM_SPLIT,     // `// -----`
  ITEM_DUMP,      // `// -----// IR Dump After ...`
  ITEM_RESOURCES, // `{-# ... #-}`
} ItemKind;

// An op directly in an item's holder. Every edit goes through all of these, and to reach the ops
// themselves would take several cache misses each.
typedef struct {
  Op *op;
  unsigned traits;
  Str name; // of its symbol, if it has one
} TopOp;

typedef Vec(TopOp) TopOps;

typedef struct {
  ItemKind kind;
  Range range; // from its first token to the next item's
  bool is_in_module;
  size_t section; // how many splits come before it
  size_t scope;   // items with the same number see each other's symbols

  uint64_t serial; // unique to each build; 0 while it needs one
  uint64_t inputs; // a hash of what that build used of other items
  TopOps top_ops;  // see `item_top_ops`
  uint64_t top_ops_serial;
  Arena arena;
  Diagnostics diagnostics;
  Mentions mentions;
  Op *holder; // a module op around its operations; NULL if it has none
  void *own;  // its front end's
} Item;

typedef struct {
  Language language;
  Context *context;
  Source source;
  Vec(Item *) items;
  Diagnostics diagnostics; // of all items and of the links between them, with absolute ranges
  bool has_dumps;          // which may use symbols that they do not define
  void *own;               // its front end's

  uint64_t registry_revision;
  uint64_t last_serial;
  size_t fresh_context_size;
  bool is_stale;
} Document;

// The registry is borrowed. If it changes, the next update reads the text again.
Document *document_new(Registry *registry, Language language, Str text);
void document_delete(Document *self);
// Like an edit. The old one is needed no longer after the next update.
void document_set_registry(Document *self, Registry *registry);
// Until the next update, only the source may be looked at.
void document_edit(Document *self, Range range, Str replacement);
// Says whether there was anything to do.
bool document_update(Document *self);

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

// Of an item that is built.
const TopOps *item_top_ops(Item *item);

// For the two front ends: drops what was built of an item, and gives it a new serial and holder.
Builder item_start_build(Document *document, Item *item, uint64_t inputs);
