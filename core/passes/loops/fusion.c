// Two kinds of fusion. A nest that only fills a temporary is computed where the temporary is read,
// and both disappear. What is left is merged with its neighbour, if they run in step.
#include "dialects/affine.h"
#include "dialects/loop_like.h"
#include "dialects/memref.h"
#include "passes/loops/nest.h"
#include "passes/pass.h"

#include <inttypes.h>

// Larger bodies gain nothing more, and cost LLVM more than their size.
enum { LARGEST_BODY = 200, MOST_RECOMPUTATIONS = 2 };

typedef Vec(uint32_t) Orders;

typedef struct {
  Builder builder;
  Aliasing aliasing;
  Block *block;
  Arena scratch;
  Map writes; // from a buffer's identity to the orders of the block's ops that write to it
} Fusion;

static void index_writes(Fusion *self) {
  Identities written = {0};
  block_number_ops(self->block);
  EACH_OP (op, self->block) {
    aliasing_add_writes(&self->aliasing, op, &written);
    while (written.count) {
      const void *identity = vec_pop(&written);
      Orders *orders = map_get_pointer(&self->writes, identity);
      orders = orders ? orders : ARENA_NEW(&self->scratch, Orders);
      map_put_pointer(&self->writes, identity, orders);
      arena_push(&self->scratch, orders, op->order);
    }
  }
  vec_free(&written);
}

static bool is_written_within(Fusion *self, Value *memref, uint32_t first, uint32_t last) {
  const Orders *orders = map_get_pointer(&self->writes, buffer_identity(&self->aliasing, memref));
  size_t low = 0, high = orders ? orders->count : 0;
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (orders->items[middle] < first)
      low = middle + 1;
    else
      high = middle;
  }
  return orders && low < orders->count && orders->items[low] <= last;
}

typedef struct {
  Nest nest;
  Op *store;
  bool only_moves; // it computes nothing, so repeating it is free
  OpList loads;    // of the temporary
  uint32_t last_reader;
} Producer;

static bool match_producer(Fusion *self, Op *op, Producer *producer) {
  if (!nest_match(op, &producer->nest))
    return false;
  size_t stores = 0;
  producer->only_moves = true;
  EACH_OP (inner, producer->nest.body) {
    stores += op_is(inner, &AFFINE_STORE);
    producer->store = op_is(inner, &AFFINE_STORE) ? inner : producer->store;
    producer->only_moves &= affine_is_access(inner) || op_has_trait(inner, OP_TERMINATOR);
  }
  if (stores != 1 || !nest_covers(&producer->nest, producer->store))
    return false;
  const Value *temporary = affine_memref(producer->store);
  for (size_t i = 0; i < temporary->type->rank; i++)
    if (producer->nest.trips[nest_loop_of(&producer->nest, producer->store, i)] !=
        temporary->type->dims[i])
      return false;
  return op_has_trait(temporary->op, OP_ALLOCATES) && temporary->op->block == self->block;
}

static Op *equal_load_before(const OpList *loads, size_t index) {
  for (size_t i = 0; i < index; i++)
    if (loads->items[i]->block == loads->items[index]->block &&
        affine_same_indices(loads->items[i], loads->items[index]))
      return loads->items[i];
  return NULL;
}

// Always false.
static bool refuse(Fusion *self, const Producer *producer, const char *reason, const Op *cause) {
  rewrite_refuse(&self->builder, producer->nest.loops[0], "not fused: %s, on line %zu", reason,
                 rewrite_line_of(&self->builder, cause));
  return false;
}

static const char *why_it_is_no_reader(Fusion *self, const Op *user) {
  if (!rewrite_is_explained(&self->builder))
    return "";
  const Type *from = user->operand_count ? op_operand_type(user, 0) : NULL;
  if (!op_has_trait(user, OP_VIEW) || !type_is_static(from) ||
      !type_is_static(op_result(user)->type))
    return arena_printf(&self->scratch, "%s needs its result in memory", user->info->name);
  Text text = {0};
  for (size_t side = 0; side < 2; side++) {
    const Type *type = side ? op_result(user)->type : from;
    text_add(&text, side ? " is read as " : "");
    for (size_t i = 0; i < type->rank; i++)
      text_printf(&text, "%s%" PRId64, i ? "x" : "", type->dims[i]);
    text_add(&text, type->rank ? "" : "a scalar");
  }
  return text_finish(&text, &self->scratch);
}

static bool find_readers(Fusion *self, Producer *producer) {
  const Op *own = producer->nest.loops[0], *only_reader = NULL;
  size_t copies = 0;
  EACH_USE (use, affine_memref(producer->store)) {
    if (use->user == producer->store || op_is(use->user, &MEMREF_DEALLOC))
      continue;
    Op *reader = op_ancestor_in(use->user, self->block);
    Nest nest;
    if (!op_is(use->user, &AFFINE_LOAD))
      return refuse(self, producer, why_it_is_no_reader(self, use->user), use->user);
    if (!reader || reader->order <= own->order || producer->loads.count == LARGEST_BODY ||
        !nest_match(reader, &nest) || !nest_covers(&nest, use->user))
      return refuse(self, producer, "its result is not read once for each element", use->user);
    arena_push(&self->scratch, &producer->loads, use->user);
    copies += !equal_load_before(&producer->loads, producer->loads.count - 1);
    if (!producer->only_moves &&
        ((only_reader && reader != only_reader) || copies > MOST_RECOMPUTATIONS ||
         nest.size + copies * producer->nest.size > LARGEST_BODY))
      return refuse(self, producer,
                    only_reader && reader != only_reader
                        ? "it would be computed again for a second nest that reads it"
                        : "the body of the nest that reads it would grow too much",
                    use->user);
    only_reader = reader;
    producer->last_reader = MAX(producer->last_reader, reader->order);
  }
  return true;
}

static bool inputs_stay_unchanged(Fusion *self, const Producer *producer) {
  EACH_OP (op, producer->nest.body)
    if (op_is(op, &AFFINE_LOAD) &&
        is_written_within(self, affine_memref(op), producer->nest.loops[0]->order,
                          producer->last_reader))
      return refuse(self, producer, "a buffer changes before the result is read, after its load",
                    op);
  return true;
}

static Value *recompute(Fusion *self, const Producer *producer, const Op *load) {
  Map mapping = {0};
  for (size_t i = 0; i < producer->nest.depth; i++)
    map_put_pointer(&mapping, affine_index(producer->store, i), affine_index(load, i));
  EACH_OP (op, producer->nest.body)
    if (op != producer->store && op != producer->nest.body->last)
      build_clone(&self->builder, op, &mapping);
  Value *element = mapping_value(&mapping, op_operand(producer->store, 0));
  map_free(&mapping);
  return element;
}

static int by_order(const void *a, const void *b) {
  return COMPARE((*(Op *const *)a)->order, (*(Op *const *)b)->order);
}

static void fuse_into_readers(Fusion *self, Op *op) {
  Producer producer = {0};
  rewrite_under(&self->builder, "fuse-into-readers", op);
  if (!match_producer(self, op, &producer) || !find_readers(self, &producer) ||
      !inputs_stay_unchanged(self, &producer))
    return;
  if (producer.loads.count)
    rewrite_remark(&self->builder, "fused into the nest of line %zu, which saves a %s",
                   rewrite_line_of(&self->builder, producer.loads.items[0]),
                   affine_memref(producer.store)->type->name);
  VEC_EACH (load, &producer.loads)
    block_number_ops((*load)->block);
  vec_sort(&producer.loads, by_order);
  for (size_t i = producer.loads.count; i--;) {
    Op *load = producer.loads.items[i], *earlier = equal_load_before(&producer.loads, i);
    builder_move_before(&self->builder, load);
    rewrite_replace(&self->builder, load,
                    VALUES(earlier ? op_result(earlier) : recompute(self, &producer, load)));
  }
  // The allocation is left in place, since the walk over the block may be about to visit it.
  Value *temporary = affine_memref(producer.store);
  rewrite_erase(&self->builder, op);
  while (temporary->uses)
    rewrite_erase(&self->builder, temporary->uses->user);
}

static bool share_a_buffer(const Nest *a, const Nest *b) {
  EACH_OP (x, a->body)
    EACH_OP (y, b->body)
      if (affine_is_access(x) && affine_is_access(y) && affine_memref(x) == affine_memref(y))
        return true;
  return false;
}

static const char *why_not_merged(Fusion *self, const Nest *a, const Nest *b) {
  if (a->depth != b->depth || memcmp(a->trips, b->trips, a->depth * sizeof(int64_t)) != 0)
    return "their loops differ in number or length";
  if (!nests_are_aligned(&self->aliasing, a, b))
    return "one writes an element that the other uses in another iteration";
  return NULL;
}

static void merge_with_next(Fusion *self, Op *op) {
  Nest first, second;
  if (!nest_match(op, &first))
    return;
  Op *next = op->next;
  while (next && (op_is_pure(next) || op_has_trait(next, OP_ALLOCATES)) && !next->region_count)
    next = next->next;
  if (!nest_match(next, &second) || first.size + second.size > LARGEST_BODY ||
      !share_a_buffer(&first, &second))
    return;
  Builder *builder = &self->builder;
  rewrite_under(builder, "merge-nests", op);
  const char *obstacle = why_not_merged(self, &first, &second);
  if (obstacle) {
    rewrite_refuse(builder, op, "not merged with the nest of line %zu: %s",
                   rewrite_line_of(builder, next), obstacle);
    return;
  }
  rewrite_remark(builder, "merged with the nest of line %zu, which goes through a buffer in step",
                 rewrite_line_of(builder, next));
  for (size_t i = 0; i < first.depth; i++)
    rewrite_replace_uses(builder, loop_counter(first.loops[i]), loop_counter(second.loops[i]));
  rewrite_move_body(builder, first.body, second.body, second.body->first);
  rewrite_erase(builder, op);
}

// From the last nest back, so that a temporary's readers have become one nest when its turn comes.
static void fuse_in_block(Fusion *self) {
  index_writes(self);
  EACH_OP_REVERSED (op, self->block)
    fuse_into_readers(self, op);
  EACH_OP (op, self->block) {
    if (op_has_trait(op, OP_ALLOCATES) && op_is_unused(op)) {
      rewrite_under(&self->builder, "erase-unused-buffer", op);
      rewrite_erase(&self->builder, op);
    } else {
      merge_with_next(self, op);
    }
  }
  map_free(&self->writes);
  arena_free(&self->scratch);
}

static void fuse_inside(Fusion *self, const Op *parent) {
  for (size_t i = 0; i < parent->region_count; i++) {
    EACH_BLOCK (block, parent->regions[i]) {
      size_t loops = 0;
      EACH_OP (op, block) {
        fuse_inside(self, op);
        loops += op_is(op, &AFFINE_FOR);
      }
      self->block = block;
      if (loops > 1)
        fuse_in_block(self);
    }
  }
}

static bool fuse_loops(PassRun *run) {
  SymbolTable symbols = symbol_table_new(run->module->root);
  Fusion self = {builder_new(run->module), .aliasing = {.symbols = &symbols}};
  fuse_inside(&self, run->module->root);
  aliasing_free(&self.aliasing);
  symbol_table_free(&symbols);
  return true;
}

const Pass AFFINE_LOOP_FUSION = {
    .name = "affine-loop-fusion",
    .summary = "Computes a temporary's elements where they are read, so that a chain of "
               "element-wise nests "
               "becomes one; and merges neighbouring nests that use the same buffer in step.",
    .run = fuse_loops,
};
