// What the MLIR front end keeps for an item.
#pragma once

#include "front/document.h"
#include "ir/text/reader.h"

typedef struct {
  OpList symbol_uses;
  Alias alias;
} MlirItem;

static inline MlirItem *mlir_item(const Item *item) {
  return item->own;
}
