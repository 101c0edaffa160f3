// Every change to existing IR. Each tells the builder's listeners, as making an op does.
#pragma once

#include "ir/builder.h"

// Names the rule that the changes from here to the next call belong to, and what it is tried on.
// A rule that changes nothing has not applied.
static inline void rewrite_under(Builder *builder, const char *rule, Op *op) {
  builder_notify(builder, (Event){EVENT_RULE, op, rule});
}

// Whether anyone would hear a remark. Without that, the next two cost nothing.
bool rewrite_is_explained(const Builder *builder);
void rewrite_remark(Builder *builder, const char *format, ...) PRINTF_LIKE(2, 3);
void rewrite_refuse(Builder *builder, Op *op, const char *format, ...) PRINTF_LIKE(3, 4);

// For a remark's text: the op's line in the source, from 1.
size_t rewrite_line_of(const Builder *builder, const Op *op);

// Its results must be unused by the time that the IR is next looked at.
void rewrite_erase(Builder *builder, Op *op);
// Makes the users of its results use these values, and erases it.
void rewrite_replace(Builder *builder, Op *op, Values with);
void rewrite_replace_uses(Builder *builder, Value *value, Value *with);
// Before another op of the block, or to its end for NULL.
void rewrite_move(Builder *builder, Op *op, Block *block, Op *before);
// Likewise all ops of another block, but for its terminator.
void rewrite_move_body(Builder *builder, Block *body, Block *block, Op *before);

void rewrite_set_record(Builder *builder, Op *op, const OpInfo *info);
void rewrite_set_operand(Builder *builder, Op *op, size_t index, Value *value);
void rewrite_set_operands(Builder *builder, Op *op, Values values);
// NULL removes the attribute. The name is borrowed.
void rewrite_set_attr(Builder *builder, Op *op, const char *name, const Attr *value);
void rewrite_set_attrs(Builder *builder, Op *op, NamedAttrs attrs);
void rewrite_set_type(Builder *builder, Value *value, const Type *type);

// After another block of the region, or at its end for NULL.
Block *rewrite_add_block(Builder *builder, Region *region, Block *after, Types arguments);
Value *rewrite_add_argument(Builder *builder, Block *block, const Type *type);
// Moves all blocks of `from` after a block of `to`, or to its end for NULL.
void rewrite_take_blocks(Builder *builder, Region *to, Region *from, Block *after);
// Moves the op and all after it to a new block, which follows the old one.
Block *rewrite_split_block(Builder *builder, Op *op, Types arguments);
