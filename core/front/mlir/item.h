// What the MLIR front end keeps for an item.
#pragma once

#include "front/language.h"
#include "ir/text/reader.h"

typedef struct {
  Str name;
  Range range;
  Alias alias;
} AliasDefinition;

typedef struct {
  OpList symbol_uses;
  Vec(AliasDefinition *) aliases;
  bool is_generic_module; // of the item that opens one, or that closes one

  // For reading only a part again: see reread.h.
  bool can_reread;
  bool is_damaged;
  Damage damage;    // all edits since the last build, as one
  Offsets troubles; // on the heap
  Range body;       // between its outermost braces, as long as they are known to match
  size_t fresh_size;
} MlirItem;

static inline MlirItem *mlir_item(const Item *item) {
  return item->own;
}

// Unless it is up to date. `inputs` stands for the aliases, to which it adds those it defines.
void mlir_item_build(Document *document, Item *item, Map *aliases, uint64_t inputs);
bool mlir_item_is_built(const Document *document, const Item *item, uint64_t inputs);
void mlir_item_edit(Item *item, Damage damage);
void mlir_item_free(Item *item);
// The one whose name starts at an offset in the item, or NULL.
const Alias *mlir_item_alias(const Item *item, size_t offset);
