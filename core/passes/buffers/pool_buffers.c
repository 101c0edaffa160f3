// One allocation for a whole function. Memory is used again as soon as a buffer is done with, and
// an exported function has only one place where it can fail, before it has done anything.
#include "dialects/function_like.h"
#include "dialects/memref.h"
#include "dialects/toy.h"
#include "passes/buffers/pool.h"
#include "passes/call_graph.h"
#include "passes/pass.h"

enum { MANY_BUFFERS = 16, MUCH_MEMORY = 1 << 20, LARGEST_ON_STACK = 32 << 10 };

typedef struct {
  Op *alloc, *first_user;
  uint32_t last_order;
  int64_t size, offset;
} Lifetime;

typedef Vec(Lifetime) Lifetimes;

typedef struct {
  int64_t start, end;
} Hole;

typedef struct {
  Vec(Hole) holes; // in order, and apart
  int64_t size;
} Space;

static bool is_outlined(const Op *function) {
  return symbol_is_private(function) && op_attr(function, "no_inline");
}

// The block in which every call of the function ends, or NULL.
static Block *only_exit(const Op *function) {
  Block *exit = NULL;
  EACH_BLOCK (block, function->regions[0]) {
    if (block->last->successor_count)
      continue;
    if (exit || !op_has_trait(block->last, OP_RETURN))
      return NULL;
    exit = block;
  }
  return exit;
}

// A few small buffers are left as they are: that is easier to read.
static bool function_wants_pool(const Op *function) {
  size_t count = 0;
  double bytes = 0;
  for (const Op *op = op_body(function)->first; op && count <= MANY_BUFFERS; op = op->next) {
    if (op_is(op, &MEMREF_ALLOC) && type_is_static(op_result(op)->type)) {
      count++;
      bytes += (double)type_byte_size(op_result(op)->type);
    }
  }
  if (!only_exit(function))
    return false;
  return op_attr(function, TOY_EXPORT) || is_outlined(function)
             ? count > 0
             : count > MANY_BUFFERS || (count > 2 && bytes > (double)MUCH_MEMORY);
}

// What other blocks use lives to the end.
static Lifetimes find_lifetimes(const SymbolTable *symbols, Block *block, const Block *exit) {
  Lifetimes lifetimes = {0};
  block_number_ops(block);
  EACH_OP (op, block) {
    if (!alloc_is_poolable(symbols, op, exit))
      continue;
    Lifetime lifetime = {op, .size = alloc_pooled_size(op)};
    OpList users = alloc_users(op);
    VEC_EACH (user, &users) {
      Op *place = op_ancestor_in(*user, block);
      place = place ? place : block->last;
      if (!lifetime.first_user || place->order < lifetime.first_user->order)
        lifetime.first_user = place;
      lifetime.last_order = MAX(lifetime.last_order, place->order);
    }
    if (users.count)
      vec_push(&lifetimes, lifetime);
    vec_free(&users);
  }
  return lifetimes;
}

static int64_t space_take(Space *self, int64_t size) {
  for (size_t i = 0; i < self->holes.count; i++) {
    Hole *hole = &self->holes.items[i];
    if (hole->end - hole->start < size && hole->end < self->size)
      continue;
    int64_t start = hole->start;
    hole->start += size;
    self->size = MAX(self->size, hole->start);
    if (hole->start >= hole->end)
      vec_splice(&self->holes, i, 1, NULL, 0);
    return start;
  }
  self->size += size;
  return self->size - size;
}

static void space_give_back(Space *self, Hole hole) {
  size_t first = self->holes.count, merged = 0;
  for (; first && self->holes.items[first - 1].end >= hole.start; first--) {
    const Hole *other = &self->holes.items[first - 1];
    if (other->start > hole.end)
      continue;
    hole = (Hole){MIN(hole.start, other->start), MAX(hole.end, other->end)};
    merged++;
  }
  vec_splice(&self->holes, first, merged, &hole, 1);
}

static int by_start(const void *left, const void *right) {
  const Lifetime *a = left, *b = right;
  return a->first_user != b->first_user ? COMPARE(a->first_user->order, b->first_user->order)
                                        : COMPARE(a->alloc->order, b->alloc->order);
}

static int by_end(const void *a, const void *b) {
  return COMPARE((*(Lifetime *const *)a)->last_order, (*(Lifetime *const *)b)->last_order);
}

// Returns the size of the pool.
static int64_t assign_offsets(Lifetimes *lifetimes) {
  vec_sort(lifetimes, by_start);
  Vec(Lifetime *) ending = {0};
  VEC_EACH (lifetime, lifetimes)
    vec_push(&ending, lifetime);
  vec_sort(&ending, by_end);
  Space space = {0};
  Lifetime **done = ending.items;
  VEC_EACH (lifetime, lifetimes) {
    for (; (*done)->last_order < lifetime->first_user->order; done++)
      space_give_back(&space, (Hole){(*done)->offset, (*done)->offset + (*done)->size});
    lifetime->offset = space_take(&space, lifetime->size);
  }
  vec_free(&space.holes);
  vec_free(&ending);
  return space.size;
}

typedef struct {
  Module *module;
  SymbolTable symbols;
  Map borrowed; // from a function to the pool that it takes as its last argument
} Pooler;

static void lend_pools(Pooler *self, Op *function) {
  Builder builder = builder_new(self->module);
  OpList ops = op_collect(function, NULL);
  VEC_EACH (op, &ops) {
    const Op *callee = symbol_table_callee(&self->symbols, *op);
    const Value *wanted = callee ? map_get_pointer(&self->borrowed, callee) : NULL;
    if (!wanted)
      continue;
    builder_move_before(&builder, *op);
    rewrite_under(&builder, "lend-pool", *op);
    Value *pool = build_pool(&builder, &MEMREF_ALLOC, wanted->type->dims[0]);
    rewrite_set_operands(
        &builder, *op,
        values_join(builder.arena, op_operands_from(builder.arena, *op, 0), VALUES(pool)));
    builder_move_after(&builder, *op);
    build_effect(&builder, &MEMREF_DEALLOC, VALUES(pool));
  }
  vec_free(&ops);
}

static Value *borrow_pool(Pooler *self, Op *function, Value *own) {
  Builder builder = builder_new(self->module);
  Value *pool = rewrite_add_argument(&builder, op_body(function), own->type);
  rewrite_erase(&builder, own->op);
  function_set_results(&builder, function, function_type(function)->results);
  function_set_noalias(&builder, function, pool->index);
  map_put_pointer(&self->borrowed, function, pool);
  return pool;
}

// A use in a later block gets a view of its own: LLVM is slow on many values that cross many
// blocks.
static void view_in_later_blocks(Builder *builder, const Lifetime *lifetime, Value *pool) {
  for (Use *use = op_result(lifetime->alloc)->uses, *next; use; use = next) {
    next = use->next;
    if (op_buffer_use(use) == USE_FREES || op_ancestor_in(use->user, lifetime->alloc->block))
      continue;
    Op *place = use->user;
    while (place->block->region != lifetime->alloc->block->region)
      place = op_parent(place);
    builder_move_before(builder, place);
    rewrite_set_operand(builder, use->user, (size_t)(use - use->user->operands),
                        build_pool_view(builder, lifetime->alloc, pool, lifetime->offset));
  }
}

static void pool_function(Pooler *self, Op *function, bool may_borrow) {
  Block *exit = only_exit(function);
  Lifetimes lifetimes = find_lifetimes(&self->symbols, op_body(function), exit);
  if (!lifetimes.count)
    return;
  int64_t size = assign_offsets(&lifetimes);
  Builder builder = builder_new(self->module);
  builder.range = function->range;
  rewrite_under(&builder, "pool-buffers", function);
  Builder start = builder_at_start(&builder, op_body(function)),
          end = builder_at_end(&builder, exit);
  bool is_on_stack =
      size <= LARGEST_ON_STACK && (op_attr(function, TOY_EXPORT) || is_outlined(function));
  Value *pool = build_pool(&start, is_on_stack ? &MEMREF_ALLOCA : &MEMREF_ALLOC, size);
  if (!is_on_stack && may_borrow)
    pool = borrow_pool(self, function, pool);
  else if (!is_on_stack)
    build_effect(&end, &MEMREF_DEALLOC, VALUES(pool));
  Map views = {0}; // by their offset; buffers of one type that follow each other there share one
  VEC_EACH (lifetime, &lifetimes) {
    Value *view = map_get_id(&views, (uint64_t)lifetime->offset);
    view_in_later_blocks(&builder, lifetime, pool);
    builder_move_before(&builder, lifetime->first_user);
    if (!view || view->type != op_result(lifetime->alloc)->type)
      view = build_pool_view(&builder, lifetime->alloc, pool, lifetime->offset);
    map_put_id(&views, (uint64_t)lifetime->offset, view);
    alloc_replace(&builder, lifetime->alloc, view);
  }
  map_free(&views);
  vec_free(&lifetimes);
}

static bool pool_buffers(PassRun *run) {
  Pooler self = {run->module, .symbols = symbol_table_new(run->module->root)};
  OpList order = functions_callees_first(&self.symbols), all = pass_functions(run);
  // Only an exported function can report a failure, so what it calls borrows its memory.
  bool borrows = false;
  VEC_EACH (function, &all)
    borrows |= op_attr(*function, TOY_EXPORT) && order.count == all.count;
  VEC_EACH (function, &order) {
    lend_pools(&self, *function);
    if (function_wants_pool(*function))
      pool_function(&self, *function, borrows && is_outlined(*function));
  }
  vec_free(&all);
  vec_free(&order);
  map_free(&self.borrowed);
  symbol_table_free(&self.symbols);
  return true;
}

static bool has_buffers_to_pool(const Module *module, const PassSettings *settings) {
  (void)settings;
  return module_has_function(module->root, function_wants_pool);
}

const Pass POOL_BUFFERS = {
    .name = "pool-buffers",
    .summary =
        "Gives a function with many or large buffers one allocation, in which a buffer's place is "
        "used again after its last use.",
    .run = pool_buffers,
    .is_needed = has_buffers_to_pool,
};
