#include "passes/buffers/branches.h"

#include "dialects/cf.h"

static bool is_tensor_used_elsewhere(const Value *value) {
  EACH_USE (use, value)
    if (value->type->kind == TYPE_TENSOR && !op_ancestor_in(use->user, value_block(value)))
      return true;
  return false;
}

// The entry block's tensors are no trouble: they live to the region's end.
static bool tensors_cross_blocks(const Region *region) {
  for (const Block *block = region->first ? region->first->next : NULL; block;
       block = block->next) {
    VEC_EACH (argument, &block->arguments)
      if ((*argument)->type->kind == TYPE_TENSOR)
        return true;
    EACH_OP (op, block)
      for (size_t i = 0; i < op->result_count; i++)
        if (is_tensor_used_elsewhere(&op->results[i]))
          return true;
  }
  return false;
}

static void split_edges(Builder *builder, Op *branch) {
  builder->range = branch->range;
  rewrite_under(builder, "split-edges", branch);
  Block *edge = branch->block;
  for (size_t i = 0; i < branch->successor_count; i++) {
    Segment passed = op_successor_operands(branch, i);
    edge = rewrite_add_block(builder, edge->region, edge, (Types){0});
    Builder inside = builder_at_end(builder, edge);
    build_branch(&inside, &CF_BR, branch->successors[i],
                 op_operands(builder->arena, branch, passed.first, passed.count));
    branch->successors[i] = edge;
  }
  rewrite_set_operands(builder, branch, VALUES(op_operand(branch, 0)));
  NamedAttr segments = SEGMENTS(builder, 1, 0, 0);
  rewrite_set_attr(builder, branch, segments.name, segments.value);
  size_t cases = branch->successor_count - 1;
  if (op_is(branch, &CF_SWITCH))
    rewrite_set_attr(
        builder, branch, "case_operand_segments",
        build_integers_attr(builder, 32, ARENA_ARRAY(builder->arena, int64_t, cases), cases));
}

void give_edges_blocks(Module *module) {
  OpList branches = {0};
  EACH_NESTED_OP (op, module->root)
    for (size_t i = 0; i < op->region_count; i++)
      if (tensors_cross_blocks(op->regions[i]))
        EACH_BLOCK (block, op->regions[i])
          if (op_is(block->last, &CF_COND_BR) || op_is(block->last, &CF_SWITCH))
            vec_push(&branches, block->last);
  Builder builder = builder_new(module);
  VEC_EACH (branch, &branches)
    split_edges(&builder, *branch);
  vec_free(&branches);
}

void branches_free(Branches *self) {
  map_free(&self->predecessors);
  map_free(&self->regions);
  arena_free(&self->arena);
}

typedef Vec(Block *) Blocks;

static Blocks *predecessors_of(Branches *self, const Block *block) {
  Blocks *list = map_get_pointer(&self->predecessors, block);
  if (!list) {
    list = ARENA_NEW(&self->arena, Blocks);
    map_put_pointer(&self->predecessors, block, list);
  }
  return list;
}

static void find_predecessors(Branches *self, const Region *region) {
  if (map_get_pointer(&self->regions, region))
    return;
  map_put_pointer(&self->regions, region, region);
  EACH_BLOCK (block, region)
    for (size_t i = 0; i < block->last->successor_count; i++) {
      Blocks *list = predecessors_of(self, block->last->successors[i]);
      arena_push(&self->arena, list, block);
    }
}

static void mark_live(Map *is_live, Blocks *live, Block *block) {
  if (map_get_pointer(is_live, block))
    return;
  map_put_pointer(is_live, block, block);
  vec_push(live, block);
}

OpList branches_ends_of_life(Branches *self, Block *home, const OpList *users) {
  find_predecessors(self, home->region);
  Map is_live = {0};
  Blocks live = {0};
  mark_live(&is_live, &live, home);
  VEC_EACH (user, users) {
    const Op *op = *user;
    while (op->block->region != home->region)
      op = op_parent(op);
    mark_live(&is_live, &live, op->block);
  }
  for (size_t i = 1; i < live.count; i++)
    VEC_EACH (block, predecessors_of(self, live.items[i]))
      mark_live(&is_live, &live, *block);
  map_put_pointer(&is_live, home, NULL); // a way back there leads to a new value

  OpList ends = {0};
  bool has_places = true;
  VEC_EACH (block, &live) {
    Op *exit = (*block)->last;
    bool lives_on = false;
    for (size_t i = 0; i < exit->successor_count; i++)
      lives_on |= map_get_pointer(&is_live, exit->successors[i]) != NULL;
    if (!lives_on)
      arena_push(&self->arena, &ends, exit);
    for (size_t i = 0; lives_on && i < exit->successor_count; i++) {
      const Block *target = exit->successors[i];
      if (map_get_pointer(&is_live, target))
        continue;
      has_places &= predecessors_of(self, target)->count == 1;
      arena_push(&self->arena, &ends, target->last);
    }
  }
  map_free(&is_live);
  vec_free(&live);
  return has_places ? ends : (OpList){0};
}
