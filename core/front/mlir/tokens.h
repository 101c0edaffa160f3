// The tokens of an MLIR item, from its tree-sitter tree.
#pragma once

#include "front/document.h"

typedef struct {
  Vec(Token) list; // ends with TOKEN_END
  bool is_too_deep;
  // The first bracket without a partner, or the one that is too deep; empty when all is well.
  Range offender;
} MlirTokens;

Parser mlir_parser_new(void);
// The caller frees the list.
MlirTokens mlir_tokens(Document *document, Item *item);
