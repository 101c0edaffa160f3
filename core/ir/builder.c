#include "ir/mutation.h"
#include "ir/rewriter.h"

Builder builder_new(Module *module) {
  return (Builder){.context = module->context,
                   .arena = &module->arena,
                   .block = module->root ? op_body(module->root) : NULL,
                   .listener = module->listener};
}

void builder_move_before(Builder *self, Op *op) {
  self->block = op->block;
  self->before = op;
  self->range = op->range;
}

void builder_move_after(Builder *self, Op *op) {
  builder_move_before(self, op);
  self->before = op->next;
}

Builder builder_at_start(const Builder *self, Block *block) {
  Builder moved = *self;
  moved.block = block;
  moved.before = block->first;
  return moved;
}

Builder builder_at_end(const Builder *self, Block *block) {
  Builder moved = builder_at_start(self, block);
  moved.before = op_has_trait(block->last, OP_TERMINATOR) ? block->last : NULL;
  return moved;
}

Op *build_op(Builder *self, const OpInfo *info, OpParts parts) {
  Op *op = op_new(self->arena, info, parts);
  op->range = self->range;
  if (self->block)
    op_move(op, self->block, self->before);
  builder_notify(self, (Event){EVENT_ADDED, op, NULL});
  return op;
}

Op *build_effect(Builder *self, const OpInfo *info, Values operands) {
  return build_op(self, info, (OpParts){.operands = operands});
}

static const Type *implied_type(Context *context, const Op *op) {
  const OpInfo *info = op->info;
  const Constraint *result = info->results.count ? info->results.items[0].constraint : NULL;
  if (info->result_type)
    return info->result_type(context, op);
  return result && result->build ? result->build(context, result->data) : op_operand_type(op, 0);
}

Value *build_value_with(Builder *self, const OpInfo *info, const Type *type, Values operands,
                        NamedAttrs attrs) {
  Op *op = build_op(self, info, (OpParts){operands, TYPES(type), attrs, NULL});
  if (!type)
    op_result(op)->type = implied_type(self->context, op);
  return op_result(op);
}

Value *build_value(Builder *self, const OpInfo *info, const Type *type, Values operands) {
  return build_value_with(self, info, type, operands, (NamedAttrs){0});
}

Value *build_folded(Builder *self, const OpInfo *info, const Type *type, Values operands) {
  Value *value = build_value(self, info, type, operands);
  const Rule *running = self->rule;
  Value *folded = NULL;
  for (size_t i = 0; !folded && i < info->rules.count; i++) {
    self->rule = &info->rules.items[i];
    folded = self->rule->fold ? self->rule->fold(self, value->op) : NULL;
  }
  self->rule = running;
  if (!folded)
    return value;
  rewrite_erase(self, value->op);
  return folded;
}

const Attr *build_i64_attr(Builder *self, int64_t value) {
  return attr_integer(self->arena, type_integer(self->context, 64), value);
}

const Attr *build_integers_attr(Builder *self, unsigned width, const int64_t *values,
                                size_t count) {
  return attr_integers(self->arena, type_integer(self->context, width), values, count);
}

Value *mapping_value(const Map *mapping, Value *value) {
  Value *mapped = map_get_pointer(mapping, value);
  return mapped ? mapped : value;
}

static Op *copy_structure(Arena *arena, const Op *op, Map *mapping);

static Region *copy_region(Arena *arena, const Region *region, Map *mapping) {
  Region *copy = region_new(arena);
  EACH_BLOCK (block, region) {
    Block *added = region_add_block(arena, copy, NULL, (Types){0});
    map_put_pointer(mapping, block, added);
    VEC_EACH (argument, &block->arguments)
      map_put_pointer(mapping, *argument, block_add_argument(arena, added, (*argument)->type));
    EACH_OP (op, block)
      op_move(copy_structure(arena, op, mapping), added, NULL);
  }
  return copy;
}

// Operands and successors are left for later, since they may refer to what comes after them.
static Op *copy_structure(Arena *arena, const Op *op, Map *mapping) {
  Op *copy = ARENA_COPY(arena, op, 1);
  copy->block = NULL;
  copy->is_queued = false;
  copy->operands = ARENA_ARRAY(arena, Use, op->operand_count);
  copy->successors = ARENA_COPY(arena, op->successors, op->successor_count);
  copy->results = ARENA_ARRAY(arena, Value, op->result_count);
  for (uint32_t i = 0; i < op->result_count; i++) {
    copy->results[i] = (Value){.type = op->results[i].type, .op = copy, .index = i};
    map_put_pointer(mapping, &op->results[i], &copy->results[i]);
  }
  copy->regions = ARENA_ARRAY(arena, Region *, op->region_count);
  for (size_t i = 0; i < op->region_count; i++) {
    copy->regions[i] = copy_region(arena, op->regions[i], mapping);
    copy->regions[i]->op = copy;
  }
  return copy;
}

Op *build_clone(Builder *self, const Op *op, Map *mapping) {
  Op *root = copy_structure(self->arena, op, mapping);
  op_move(root, self->block, self->before);
  const Op *original = op;
  for (Op *copy = root; copy; copy = op_walk_next(copy, root)) {
    for (size_t i = 0; i < copy->operand_count; i++) {
      copy->operands[i].user = copy;
      op_set_operand(copy, i, mapping_value(mapping, op_operand(original, i)));
    }
    for (size_t i = 0; i < copy->successor_count; i++) {
      Block *mapped = map_get_pointer(mapping, copy->successors[i]);
      copy->successors[i] = mapped ? mapped : copy->successors[i];
    }
    builder_notify(self, (Event){EVENT_ADDED, copy, NULL});
    original = op_walk_next(original, op);
  }
  return root;
}

Values build_clone_body(Builder *self, const Block *block, Values arguments) {
  Map mapping = {0};
  for (size_t i = 0; i < arguments.count; i++)
    map_put_pointer(&mapping, block_argument(block, i), arguments.items[i]);
  EACH_OP (op, block)
    if (op != block->last)
      build_clone(self, op, &mapping);
  Value **results = ARENA_ARRAY(self->arena, Value *, block->last->operand_count);
  for (size_t i = 0; i < block->last->operand_count; i++)
    results[i] = mapping_value(&mapping, op_operand(block->last, i));
  map_free(&mapping);
  return (Values){results, block->last->operand_count};
}
