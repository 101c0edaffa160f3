// After an edit in a long function, reads only some of its ops again.
//
// An op that was read without trouble depends only on its own text and on the types of the names
// in it. So it is enough to read, in order and as if nothing stood between them, the ops at the
// edit, those that had trouble, and those for which a name has changed its meaning. They give all
// of the reader's diagnostics. Whatever does not fit this picture leaves the item to a whole build.
#pragma once

#include "front/mlir/item.h"

// The reader has its text and outputs, and ends in the state that a whole build would give it.
// After a refusal, the item is good for nothing but that build.
bool reread(Reader *reader, Item *item, Balance *balance);
