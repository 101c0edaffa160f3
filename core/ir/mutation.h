// The steps that the IR is made and changed with. No listener hears of them, so they are only for
// this folder and the front ends. Everything else goes through builder.h and rewriter.h.
#pragma once

#include "ir/op.h"

// The op is in no block yet, and has as many empty regions as its record says.
Op *op_new(Arena *arena, const OpInfo *info, OpParts parts);
// Inserts before another op of the block, or at its end for NULL; leaves any earlier place.
void op_move(Op *self, Block *block, Op *before);
// Its results must be unused by the time that the IR is next looked at.
void op_erase(Op *self);
void op_set_operand(Op *self, size_t index, Value *value);
void op_set_operands(Arena *arena, Op *self, Values values);

Region *region_new(Arena *arena);
// These add a block after another, or at the end for NULL.
Block *region_add_block(Arena *arena, Region *self, Block *after, Types arguments);
void region_insert_block(Region *self, Block *block, Block *after);
Value *block_add_argument(Arena *arena, Block *self, const Type *type);
void value_replace_uses(Value *self, Value *with);
