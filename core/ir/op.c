#include "ir/op.h"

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
  self->successor_count = parts.successors ? info->successor_count : 0;
  self->successors = ARENA_COPY(arena, parts.successors, self->successor_count);
  self->region_count = info->region_count;
  self->regions = ARENA_ARRAY(arena, Region *, self->region_count);
  for (size_t i = 0; i < self->region_count; i++) {
    self->regions[i] = region_new(arena);
    self->regions[i]->op = self;
  }
  return self;
}

static void unlink_op(Op *self) {
  if (!self->block)
    return;
  *(self->previous ? &self->previous->next : &self->block->first) = self->next;
  *(self->next ? &self->next->previous : &self->block->last) = self->previous;
  self->block = NULL;
}

void op_move(Op *self, Block *block, Op *before) {
  if (self == before)
    return;
  unlink_op(self);
  self->block = block;
  self->next = before;
  self->previous = before ? before->previous : block->last;
  *(self->previous ? &self->previous->next : &block->first) = self;
  *(before ? &before->previous : &block->last) = self;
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

// The first op in `block` or a later one of its region, or else in the regions from `next` on.
static Op *first_op_from(const Op *parent, const Block *block, size_t next) {
  for (;; block = parent->regions[next++]->first) {
    for (; block; block = block->next)
      if (block->first)
        return block->first;
    if (next >= parent->region_count)
      return NULL;
  }
}

Op *op_walk_next(const Op *self, const Op *root) {
  op_prefetch_after(self);
  Op *next = self->region_count ? first_op_from(self, NULL, 0) : NULL;
  while (!next && self != root) {
    if (self->next)
      return self->next;
    const Region *region = self->block->region;
    size_t index = 0;
    while (region->op->regions[index] != region)
      index++;
    next = first_op_from(region->op, self->block->next, index + 1);
    self = region->op;
  }
  return next;
}

OpList op_collect(const Op *root, const OpInfo *info) {
  OpList ops = {0};
  EACH_NESTED_OP (op, root)
    if (!info || op->info == info)
      vec_push(&ops, op);
  return ops;
}

Op *op_parent(const Op *self) {
  return self->block && self->block->region ? self->block->region->op : NULL;
}

Op *op_enclosing(const Op *self, unsigned traits) {
  Op *parent = op_parent(self);
  while (parent && !op_has_trait(parent, traits))
    parent = op_parent(parent);
  return parent;
}

Op *op_ancestor_in(const Op *self, const Block *block) {
  while (self && self->block != block)
    self = op_parent(self);
  return (Op *)self;
}

bool op_is_inside(const Op *self, const Op *ancestor) {
  while (self && self != ancestor)
    self = op_parent(self);
  return self != NULL;
}

bool op_in_dialect(const Op *self, const char *dialect) {
  size_t length = strlen(dialect);
  return strncmp(self->info->name, dialect, length) == 0 && self->info->name[length] == '.';
}

bool op_is_unused(const Op *self) {
  for (size_t i = 0; i < self->result_count; i++)
    if (self->results[i].uses)
      return false;
  return true;
}

bool op_has_unknown_type(const Op *self) {
  bool unknown = false;
  for (size_t i = 0; i < self->operand_count; i++)
    unknown |= op_operand_type(self, i)->kind == TYPE_UNKNOWN;
  for (size_t i = 0; i < self->result_count; i++)
    unknown |= self->results[i].type->kind == TYPE_UNKNOWN;
  return unknown;
}

bool op_is_pure(const Op *self) {
  return op_has_trait(self, OP_PURE) ||
         (op_has_trait(self, OP_PURE_ON_TENSORS) && self->result_count);
}

static bool changes_nothing(const Op *op) {
  return op_is_pure(op) || op_has_trait(op, OP_READS | OP_ALLOCATES | OP_NESTED_EFFECTS);
}

bool op_is_dead(const Op *self) {
  if (!op_is_unused(self) || !changes_nothing(self))
    return false;
  EACH_NESTED_OP (op, self)
    if (!changes_nothing(op) && (!op_has_trait(op, OP_TERMINATOR) || op->successor_count))
      return false;
  return true;
}

Values op_operands(Arena *arena, const Op *self, size_t first, size_t count) {
  Value **values = ARENA_ARRAY(arena, Value *, count);
  for (size_t i = 0; i < count; i++)
    values[i] = op_operand(self, first + i);
  return (Values){values, count};
}

Values op_operands_from(Arena *arena, const Op *self, size_t first) {
  return op_operands(arena, self, first, self->operand_count - first);
}

Values op_results(Arena *arena, const Op *self) {
  Value **values = ARENA_ARRAY(arena, Value *, self->result_count);
  for (size_t i = 0; i < self->result_count; i++)
    values[i] = &self->results[i];
  return (Values){values, self->result_count};
}

Types values_types(Arena *arena, Values values) {
  const Type **types = ARENA_ARRAY(arena, const Type *, values.count);
  for (size_t i = 0; i < values.count; i++)
    types[i] = values.items[i]->type;
  return (Types){types, values.count};
}

Values values_join(Arena *arena, Values a, Values b) {
  Value **values = ARENA_ARRAY(arena, Value *, a.count + b.count);
  memory_copy(values, a.items, a.count * sizeof(Value *));
  memory_copy(values + a.count, b.items, b.count * sizeof(Value *));
  return (Values){values, a.count + b.count};
}

const Attr *op_attr(const Op *self, const char *name) {
  return named_attrs_find(self->attrs, name);
}

int64_t op_integer_attr(const Op *self, const char *name, int64_t fallback) {
  const Attr *attr = op_attr(self, name);
  return attr && attr->kind == ATTR_INTEGER ? attr->number.integer : fallback;
}

void op_set_attr(Arena *arena, Op *self, const char *name, const Attr *value) {
  NamedAttr *attrs = ARENA_ARRAY(arena, NamedAttr, self->attrs.count + 1);
  size_t count = 0;
  VEC_EACH (attr, &self->attrs)
    if (strcmp(attr->name, name) != 0)
      attrs[count++] = *attr;
  if (value)
    attrs[count++] = (NamedAttr){name, value};
  self->attrs = (NamedAttrs){attrs, count};
}

Segment op_segment(const Op *self, size_t index) {
  const int64_t *sizes = op_attr(self, SEGMENT_SIZES)->integers;
  Segment segment = {0, (size_t)sizes[index]};
  for (size_t i = 0; i < index; i++)
    segment.first += (size_t)sizes[i];
  return segment;
}

Segment op_successor_operands(const Op *self, size_t successor) {
  return self->successor_count == 1 ? (Segment){0, self->operand_count}
                                    : op_segment(self, successor + 1);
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

void region_take_blocks(Region *self, Region *from, Block *after) {
  while (from->first) {
    Block *block = from->first;
    from->first = block->next;
    region_insert_block(self, block, after);
    after = block;
  }
  from->last = NULL;
}

Value *block_add_argument(Arena *arena, Block *self, const Type *type) {
  Value *argument = ARENA_NEW(arena, Value);
  *argument = (Value){.type = type, .block = self, .index = (uint32_t)self->arguments.count};
  arena_push(arena, &self->arguments, argument);
  return argument;
}

void block_number_ops(Block *self) {
  uint32_t order = 0;
  EACH_OP (op, self) {
    op_prefetch_after(op);
    op->order = order++;
  }
}

Block *value_block(const Value *self) {
  return self->op ? self->op->block : self->block;
}

bool value_has_one_use(const Value *self) {
  return self->uses && !self->uses->next;
}

bool value_is_defined_inside(const Value *self, const Op *op) {
  return op_is_inside(value_block(self)->region->op, op);
}

void value_replace_uses(Value *self, Value *with) {
  while (self != with && self->uses)
    use_set(self->uses, with);
}

const Attr *value_constant(const Value *self) {
  return op_has_trait(self->op, OP_CONSTANT) ? op_attr(self->op, "value") : NULL;
}

bool value_is_integer(const Value *self, int64_t *integer) {
  const Attr *constant = value_constant(self);
  if (!constant || constant->kind != ATTR_INTEGER)
    return false;
  *integer = constant->number.integer;
  return true;
}
