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

typedef struct {
  Parser (*new_parser)(void);
  ItemExtent (*split)(Str text, size_t start, bool is_in_module);
  // Builds the items that need it, and reports what is wrong between items.
  void (*link)(Document *document);
} FrontEnd;

extern const FrontEnd TOY_FRONT_END, MLIR_FRONT_END;
