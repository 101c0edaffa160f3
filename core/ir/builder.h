// Makes and copies operations at a place in the IR. rewriter.h changes those that exist.
#pragma once

#include "ir/listener.h"
#include "ir/symbol.h"

struct Builder {
  Context *context;
  Arena *arena;
  Block *block;
  Op *before;           // NULL for the end of the block
  Range range;          // given to each new op, so that it can be traced to its source
  Listener *listener;   // the first of those that hear of each change, or NULL
  const Rule *rule;     // the one whose hook is running
  bool may_reassociate; // whether folds may change how floating-point results round
};

static inline void builder_notify(const Builder *self, Event event) {
  for (Listener *listener = self->listener; listener; listener = listener->next)
    listener->hear(listener, event);
}

// At the end of the module, and with its listener.
Builder builder_new(Module *module);
// These two also take over the op's source range.
void builder_move_before(Builder *self, Op *op);
void builder_move_after(Builder *self, Op *op);
// A copy of the builder that adds to a block: before its terminator, or at its start.
Builder builder_at_end(const Builder *self, Block *block);
Builder builder_at_start(const Builder *self, Block *block);

Op *build_op(Builder *self, const OpInfo *info, OpParts parts);
// An op with no results.
Op *build_effect(Builder *self, const OpInfo *info, Values operands);
// An op with one result. For a NULL type, the record or else the first operand tells.
Value *build_value(Builder *self, const OpInfo *info, const Type *type, Values operands);
Value *build_value_with(Builder *self, const OpInfo *info, const Type *type, Values operands,
                        NamedAttrs attrs);
// Like build_value, but gives the folded value when the op folds at once.
Value *build_folded(Builder *self, const OpInfo *info, const Type *type, Values operands);

const Attr *build_i64_attr(Builder *self, int64_t value);
const Attr *build_integers_attr(Builder *self, unsigned width, const int64_t *values, size_t count);
#define SEGMENTS(builder, ...)                                                             \
  (NamedAttr) {                                                                            \
    SEGMENT_SIZES, build_integers_attr(builder, 32, (int64_t[]){__VA_ARGS__},              \
                                       sizeof((int64_t[]){__VA_ARGS__}) / sizeof(int64_t)) \
  }

// Copies an op with its regions. `mapping` takes old values and blocks to new ones: it says what
// to use for operands, and learns the copy's own.
Op *build_clone(Builder *self, const Op *op, Map *mapping);
// Copies all but the terminator of a block, and returns what that terminator would have been given.
Values build_clone_body(Builder *self, const Block *block, Values arguments);
// What the mapping says, or the value itself.
Value *mapping_value(const Map *mapping, Value *value);
