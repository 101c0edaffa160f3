// As in the tutorial, a block allocates at its start and frees at its end. That leaves its loops
// side by side, to be fused, and `pool-buffers` then has them share memory. What no pool can take
// is freed before the block next asks for memory.
#include "passes/buffers/lifetimes.h"

#include "dialects/builtin.h"
#include "dialects/cf.h"
#include "dialects/memref.h"
#include "passes/buffers/branches.h"

enum { MUCH_MEMORY = 16 << 20, FEW_EXITS = 4 };

typedef struct {
  double gathered; // the bytes that it allocates at its start
  OpList exits;    // of an entry block's region, once they have been sought
  bool has_exits;
  Op **requests; // by an op's order: the next op after it that gets a buffer, or NULL
} BlockFacts;

typedef struct {
  PassRun *run;
  Builder builder;
  Arena arena;
  Branches branches;
  Map blocks, late; // the second has the ops that get a buffer in the middle of their block
} Lifetimes;

static bool is_gathered(const Value *buffer) {
  return op_is(buffer->op, &MEMREF_ALLOC) && type_is_static(buffer->type);
}

static BlockFacts *facts_of(Lifetimes *self, Block *block) {
  BlockFacts *facts = map_get_pointer(&self->blocks, block);
  if (!facts) {
    facts = ARENA_NEW(&self->arena, BlockFacts);
    map_put_pointer(&self->blocks, block, facts);
    block_number_ops(block);
  }
  return facts;
}

// The first and last op of its block that reach a buffer. The last is NULL if that is not known.
typedef struct {
  Op *first, *last;
  bool leaves_block;
  bool is_lost; // it goes where it cannot be followed
} Users;

// Those in other blocks are added to `elsewhere`, if that is given.
static Users users_of(Value *buffer, OpList *elsewhere) {
  const Block *block = value_block(buffer);
  Users users = {0};
  ValueList names = {0};
  Map seen = {0};
  for (Value *name = buffer; name; name = names.count ? vec_pop(&names) : NULL)
    EACH_USE (use, name) {
      Op *user = use->user, *place = op_ancestor_in(user, block);
      users.leaves_block |= !place;
      users.is_lost |=
          op_is(user, &BUILTIN_CAST) || op_has_trait(user, OP_FOREIGN) || user->successor_count;
      if (!place && elsewhere)
        vec_push(elsewhere, user);
      if (place && (!users.first || place->order < users.first->order))
        users.first = place;
      if (place && (!users.last || place->order > users.last->order))
        users.last = place;
      bool is_alias = op_has_trait(user, OP_PURE | OP_VIEW) && user->result_count &&
                      op_result(user)->type->kind == TYPE_MEMREF;
      if (is_alias && !map_get_pointer(&seen, user)) {
        map_put_pointer(&seen, user, user);
        vec_push(&names, op_result(user));
      }
    }
  vec_free(&names);
  map_free(&seen);
  users.last = users.is_lost || users.leaves_block ? NULL : users.last;
  return users;
}

static bool gets_a_pool(const Lifetimes *self, const Owned *owned) {
  const Region *region = value_block(owned->buffer)->region;
  return !owned->is_handed_on && !self->run->settings->is_interpreted &&
         op_has_trait(region->op, OP_FUNCTION) && region->first == region->last;
}

static void allocate_late(Lifetimes *self, const Owned *owned) {
  Op *op = owned->buffer->op;
  if (is_gathered(owned->buffer)) {
    bool moves =
        facts_of(self, op->block)->gathered >= (double)MUCH_MEMORY && !gets_a_pool(self, owned);
    Users users = moves ? users_of(owned->buffer, NULL) : (Users){0};
    if (!users.first || users.leaves_block)
      return;
    rewrite_under(&self->builder, "allocate-late", op);
    rewrite_move(&self->builder, op, op->block, users.first);
    op->order = users.first->order;
  }
  map_put_pointer(&self->late, op, op);
}

static Op *next_request(Lifetimes *self, const Op *op) {
  BlockFacts *facts = facts_of(self, op->block);
  if (!facts->requests) {
    facts->requests = ARENA_ARRAY(&self->arena, Op *, op->block->last->order + 1);
    Op *next = NULL;
    uint32_t order = UINT32_MAX;
    EACH_OP_REVERSED (each, op->block) {
      if (each->order < order) // an allocation that has moved shares that of its first user
        facts->requests[order = each->order] = next;
      next = map_get_pointer(&self->late, each) ? each : next;
    }
  }
  return facts->requests[op->order];
}

// Returns the one that is left.
static Op *merge_exits(Lifetimes *self, Region *region, OpList exits) {
  Builder builder = self->builder;
  Op *model = *vec_last(&exits);
  Types types = values_types(builder.arena, op_operands_from(builder.arena, model, 0));
  Block *end = rewrite_add_block(&builder, region, NULL, types);
  builder = builder_at_end(&builder, end);
  builder.range = model->range;
  build_op(&builder, model->info, (OpParts){VALUES_OF(end->arguments), .attrs = model->attrs});
  VEC_EACH (exit, &exits) {
    builder_move_before(&builder, *exit);
    build_branch(&builder, &CF_BR, end, op_operands_from(builder.arena, *exit, 0));
    rewrite_erase(&builder, *exit);
  }
  return end->last;
}

// A branch cannot pass a tensor that is left to a later pass.
static bool can_share_exit(const Op *a, const Op *b) {
  bool alike = a->info == b->info && a->operand_count == b->operand_count;
  for (size_t i = 0; alike && i < a->operand_count; i++)
    alike = op_operand_type(a, i) == op_operand_type(b, i) &&
            op_operand_type(a, i)->kind != TYPE_TENSOR;
  return alike;
}

// Many become one, or each would have to free every buffer.
static OpList exits_of(Lifetimes *self, Region *region) {
  BlockFacts *facts = facts_of(self, region->first);
  if (facts->has_exits)
    return facts->exits;
  facts->has_exits = true;
  bool can_merge = true;
  EACH_BLOCK (block, region) {
    if (block->last->successor_count)
      continue;
    arena_push(&self->arena, &facts->exits, block->last);
    can_merge &= can_share_exit(block->last, facts->exits.items[0]);
  }
  if (can_merge && facts->exits.count > FEW_EXITS) {
    facts->exits.items[0] = merge_exits(self, region, facts->exits);
    facts->exits.count = 1;
  }
  return facts->exits;
}

// What the entry block owns, later blocks may use; so it is freed wherever the region ends.
static void free_at_end(Lifetimes *self, Value *buffer) {
  Block *home = value_block(buffer);
  OpList exits = home == home->region->first ? exits_of(self, home->region)
                                             : (OpList){&home->last, .count = 1};
  VEC_EACH (exit, &exits) {
    Builder builder = builder_at_end(&self->builder, (*exit)->block);
    if (self->run->settings->is_for_debugger)
      builder.range = (*exit)->range;
    build_effect(&builder, &MEMREF_DEALLOC, VALUES(buffer));
  }
}

// NULL for the end.
static Op *place_to_free(Lifetimes *self, const Owned *owned) {
  Value *buffer = owned->buffer;
  if (owned->is_handed_on || owned->is_exposed ||
      (is_gathered(buffer) && !map_get_pointer(&self->late, buffer->op)))
    return NULL;
  Users users = users_of(buffer, NULL);
  const Op *last = users.first || users.leaves_block ? users.last : buffer->op;
  return last ? next_request(self, last) : NULL;
}

// Of a buffer that a later block has made, and that others use.
static bool free_on_each_path(Lifetimes *self, Value *buffer) {
  OpList users = {0};
  bool is_lost = users_of(buffer, &users).is_lost;
  OpList ends =
      is_lost ? (OpList){0} : branches_ends_of_life(&self->branches, value_block(buffer), &users);
  VEC_EACH (end, &ends) {
    builder_move_before(&self->builder, *end);
    build_effect(&self->builder, &MEMREF_DEALLOC, VALUES(buffer));
  }
  bool succeeded =
      ends.count || pass_fail(self->run, users.items[0],
                              "it cannot tell where to free this tensor of another block; make it "
                              "in the function's first block, or use scf.if and scf.for");
  vec_free(&users);
  return succeeded;
}

static bool free_buffer(Lifetimes *self, Value *buffer, Op *before) {
  Block *home = value_block(buffer);
  Op *owner = buffer->op ? buffer->op : home->region->op;
  self->builder.range = owner->range;
  rewrite_under(&self->builder, "free-buffer", owner);
  if (home != home->region->first && users_of(buffer, NULL).leaves_block)
    return free_on_each_path(self, buffer);
  if (!before) {
    free_at_end(self, buffer);
    return true;
  }
  builder_move_before(&self->builder, before);
  build_effect(&self->builder, &MEMREF_DEALLOC, VALUES(buffer));
  return true;
}

bool free_buffers(PassRun *run, OwnedList owned) {
  Lifetimes self = {run, .builder = builder_new(run->module)};
  VEC_EACH (each, &owned) {
    const Value *buffer = (*each)->buffer;
    if (value_block(buffer)) // else its caller has given an exported function the place
      facts_of(&self, value_block(buffer))->gathered +=
          is_gathered(buffer) ? (double)type_byte_size(buffer->type) : 0;
  }
  VEC_EACH (each, &owned)
    if ((*each)->buffer->op && value_block((*each)->buffer))
      allocate_late(&self, *each);
  // Frees are added only once all places are known, since they have no order.
  Op **places = ARENA_ARRAY(&self.arena, Op *, owned.count);
  for (size_t i = 0; i < owned.count; i++)
    places[i] = place_to_free(&self, owned.items[i]);
  bool succeeded = true;
  for (size_t i = 0; succeeded && i < owned.count; i++)
    succeeded =
        owned.items[i]->is_handed_on || free_buffer(&self, owned.items[i]->buffer, places[i]);
  branches_free(&self.branches);
  map_free(&self.blocks);
  map_free(&self.late);
  arena_free(&self.arena);
  return succeeded;
}
