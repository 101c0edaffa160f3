#include "ir/op.h"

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
  return op_has_trait(self, OP_PURE) || (op_has_trait(self, OP_STRUCTURED) && self->result_count);
}

static bool changes_nothing(const Op *op) {
  return (op_is_pure(op) || op_has_trait(op, OP_READS | OP_ALLOCATES | OP_NESTED_EFFECTS)) &&
         !(op->info->has_effects && op->info->has_effects(op));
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

static Segment shared_out(ValueFields fields, size_t count, size_t field) {
  size_t flexible = 0;
  VEC_EACH (each, &fields)
    flexible += each->arity != ARITY_ONE;
  size_t fixed = fields.count - flexible;
  size_t share = flexible && count > fixed ? (count - fixed) / flexible : 0;
  Segment segment = {0, 0};
  for (size_t i = 0; i <= field; i++)
    segment =
        (Segment){segment.first + segment.count, fields.items[i].arity == ARITY_ONE ? 1 : share};
  return segment;
}

static Segment by_sizes(const Attr *sizes, size_t field) {
  Segment segment = {0, (size_t)sizes->integers[field]};
  for (size_t i = 0; i < field; i++)
    segment.first += (size_t)sizes->integers[i];
  return segment;
}

Segment op_segment(const Op *self, size_t field) {
  return op_has_trait(self, OP_SEGMENTED)
             ? by_sizes(op_attr(self, SEGMENT_SIZES), field)
             : shared_out(self->info->operands, self->operand_count, field);
}

Segment op_result_field(const Op *self, size_t field) {
  return op_has_trait(self, OP_SEGMENTED_RESULTS)
             ? by_sizes(op_attr(self, RESULT_SEGMENT_SIZES), field)
             : shared_out(self->info->results, self->result_count, field);
}

Segment op_successor_operands(const Op *self, size_t successor) {
  size_t last = self->info->successors.count - 1;
  size_t field = self->info->successors.items[MIN(successor, last)].operands;
  Segment all = op_segment(self, field);
  const char *groups = self->info->operands.items[field].groups;
  Segment own =
      groups ? by_sizes(op_attr(self, groups), successor - last) : (Segment){0, all.count};
  return (Segment){all.first + own.first, own.count};
}

BufferUse op_buffer_use(const Use *use) {
  const Op *op = use->user;
  size_t position = (size_t)(use - op->operands);
  if (op_has_trait(op, OP_VIEW) && !position)
    return USE_VIEWS;
  if (op_has_trait(op, OP_READS | OP_PRINTS))
    return USE_READS;
  for (size_t i = 0; i < op->info->operands.count; i++) {
    Segment field = op_segment(op, i);
    if (position < field.first + field.count)
      return op->info->operands.items[i].use;
  }
  return USE_ESCAPES;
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

bool value_is_refinable(const Value *self) {
  EACH_USE (use, self)
    if (!op_has_trait(use->user, OP_REFINABLE))
      return false;
  return true;
}

const Attr *value_constant(const Value *self) {
  return op_has_trait(self->op, OP_CONSTANT) ? op_attr(self->op, "value") : NULL;
}

bool value_is_integer(const Value *self, int64_t *integer) {
  const Attr *constant = value_constant(self);
  if (!constant || constant->kind != ATTR_INTEGER)
    return false;
  // The llvm dialect's constants may be wider than their values.
  *integer = (self->type->kind == TYPE_INTEGER ? number_fit(self->type, constant->number)
                                               : constant->number)
                 .integer;
  return true;
}
