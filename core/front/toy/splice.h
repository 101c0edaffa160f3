// After an edit in a long function, parses only the statements that it touches. tree-sitter's own
// incremental parse still visits every statement, and so would the walk over its tree.
#pragma once

#include "front/toy/syntax.h"

// The item's nodes, made from those of its `old_syntax`. NULL unless the edit lies between two
// statements' ends and leaves the text correct.
ToySyntax *toy_splice(Document *document, const Item *item);
