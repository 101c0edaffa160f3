// What the Toy front end keeps for a document, and for each of its items.
#pragma once

#include "front/language.h"
#include "front/parser.h"

typedef struct {
  const char *name, *parameters, *summary;
  const OpInfo *op;
  bool can_be_redefined;
} ToyBuiltin;

typedef Vec(ToyBuiltin) ToyBuiltins;

typedef struct {
  Parser parser;
  Map functions, structs; // the items, by name
  ToyBuiltins builtins;   // with the user's ops; they live as long as the document's context
} ToyFile;

typedef struct {
  TSTree *tree; // kept for items that are large or being edited
  bool was_edited;
  struct ToySyntax *syntax;
  // Of a large function: its last correct syntax, and how much of that text is still the same.
  struct ToySyntax *old_syntax;
  size_t same_at_start, same_at_end;
  struct ToySignature *signature;
} ToyItem;

static inline ToyFile *toy_file(const Document *document) {
  return document->own;
}

static inline ToyItem *toy_item(const Item *item) {
  return item->own;
}

// NULL in a document of another language.
static inline const struct ToySignature *toy_signature(const Document *document, const Item *item) {
  return document->language == LANGUAGE_TOY ? toy_item(item)->signature : NULL;
}

// Parses an item's own text, incrementally if it has a tree. The result is the item's `tree`.
const TSTree *toy_item_parse(Document *document, Item *item, bool may_be_wrong);
// Drops the tree unless it is likely to save time at the next edit.
void toy_item_release_tree(Item *item);
// The hooks of the front end.
void toy_item_edit(Item *item, Damage damage);
void toy_item_free(Item *item);
