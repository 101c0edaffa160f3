#include "ir/mutation.h"

static void use_set(Use *self, Value *value) {
  if (self->value) {
    *self->link = self->next;
    if (self->next)
      self->next->link = self->link;
  }
  self->value = value;
  if (!value)
    return;
  self->next = value->uses;
  self->link = &value->uses;
  if (self->next)
    self->next->link = &self->next;
  value->uses = self;
}

void op_set_operand(Op *self, size_t index, Value *value) {
  use_set(&self->operands[index], value);
}

void op_set_operands(Arena *arena, Op *self, Values values) {
  for (size_t i = 0; i < self->operand_count; i++)
    op_set_operand(self, i, NULL);
  self->operands = ARENA_ARRAY(arena, Use, values.count);
  self->operand_count = (uint32_t)values.count;
  for (size_t i = 0; i < values.count; i++) {
    self->operands[i].user = self;
    op_set_operand(self, i, values.items[i]);
  }
}

Op *op_new(Arena *arena, const OpInfo *info, OpParts parts) {
  Op *self = ARENA_NEW(arena, Op);
  self->info = info;
  op_set_operands(arena, self, parts.operands);
  self->attrs.items = ARENA_COPY(arena, parts.attrs.items, parts.attrs.count);
  self->attrs.count = parts.attrs.count;
  self->result_count = (uint32_t)parts.results.count;
  self->results = ARENA_ARRAY(arena, Value, parts.results.count);
  for (uint32_t i = 0; i < self->result_count; i++)
    self->results[i] = (Value){.type = parts.results.items[i], .op = self, .index = i};
  self->successor_count = parts.successors ? (uint32_t)info->successors.count : 0;
  self->successors = ARENA_COPY(arena, parts.successors, self->successor_count);
  self->region_count = (uint32_t)info->regions.count - op_has_trait(self, OP_MANY_REGIONS);
  self->regions = ARENA_ARRAY(arena, Region *, self->region_count);
  for (size_t i = 0; i < self->region_count; i++) {
    self->regions[i] = region_new(arena);
    self->regions[i]->op = self;
  }
  return self;
}

// Makes two ops neighbours. NULL stands for the start or the end of the block.
static void link_ops(Block *block, Op *first, Op *second) {
  if (first)
    first->next = second;
  else
    block->first = second;
  if (second)
    second->previous = first;
  else
    block->last = first;
}

static void unlink_op(Op *self) {
  if (!self->block)
    return;
  link_ops(self->block, self->previous, self->next);
  self->block = NULL;
}

void op_move(Op *self, Block *block, Op *before) {
  if (self == before)
    return;
  unlink_op(self);
  self->block = block;
  link_ops(block, before ? before->previous : block->last, self);
  link_ops(block, self, before);
}

void op_erase(Op *self) {
  for (size_t i = 0; i < self->region_count; i++)
    EACH_BLOCK (block, self->regions[i])
      EACH_OP_REVERSED (op, block)
        op_erase(op);
  for (size_t i = 0; i < self->operand_count; i++)
    op_set_operand(self, i, NULL);
  unlink_op(self);
}

Region *region_new(Arena *arena) {
  return ARENA_NEW(arena, Region);
}

void region_insert_block(Region *self, Block *block, Block *after) {
  after = after ? after : self->last;
  Block **link = after ? &after->next : &self->first;
  block->region = self;
  block->next = *link;
  *link = block;
  if (!block->next)
    self->last = block;
}

Block *region_add_block(Arena *arena, Region *self, Block *after, Types arguments) {
  Block *block = ARENA_NEW(arena, Block);
  VEC_EACH (type, &arguments)
    block_add_argument(arena, block, *type);
  region_insert_block(self, block, after);
  return block;
}

Value *block_add_argument(Arena *arena, Block *self, const Type *type) {
  Value *argument = ARENA_NEW(arena, Value);
  *argument = (Value){.type = type, .block = self, .index = (uint32_t)self->arguments.count};
  arena_push(arena, &self->arguments, argument);
  return argument;
}

void value_replace_uses(Value *self, Value *with) {
  while (self != with && self->uses)
    use_set(self->uses, with);
}
