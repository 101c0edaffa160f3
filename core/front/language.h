// What a document needs of each language.
#pragma once

#include "front/document.h"

// Where the item that starts at an offset ends. This may depend on the text of the next item, on
// the blanks before its start, and on `is_in_module`, but on nothing else.
typedef struct {
  ItemKind kind;
  size_t end;
  bool ends_in_module;
} ItemExtent;

// An edit, as the text from before it sees it.
typedef struct {
  Range replaced;
  size_t new_length;
} Damage;

// Of an offset that is not before the end of what was replaced.
static inline size_t damage_move(Damage self, size_t offset) {
  return offset - range_length(self.replaced) + self.new_length;
}

typedef struct {
  size_t file_size, item_size; // of the zeroed `own` of a document, and of an item
  void (*start)(Document *document);
  void (*finish)(Document *document);
  // After an edit of the text, and before items are split again. May be NULL.
  void (*edit)(Document *document);
  ItemExtent (*split)(Document *document, size_t start, bool is_in_module);
  // For these two, the range is within the item, which still has its old length. The first is asked
  // before the text changes, whether there is no need to split it again. It may be NULL.
  bool (*keeps_bounds)(Document *document, Item *item, Range replaced, Str replacement);
  void (*edit_item)(Item *item, Damage damage);
  void (*free_item)(Item *item);
  // Builds the items that need it, and reports what is wrong between items.
  void (*link)(Document *document);
  // For the copy of a top-level op that is about to be compiled. May be NULL.
  void (*prepare)(Builder *builder, Op *op);
} FrontEnd;

extern const FrontEnd TOY_FRONT_END, MLIR_FRONT_END;

static inline const FrontEnd *front_end(const Document *document) {
  return document->language == LANGUAGE_TOY ? &TOY_FRONT_END : &MLIR_FRONT_END;
}
