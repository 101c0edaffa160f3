#include "dialects/affine.h"
#include "dialects/memref.h"
#include "ir/greedy.h"
#include "passes/buffers/aliasing.h"
#include "passes/pass.h"

enum { MOST_REMEMBERED = 64 }; // for each buffer, which keeps the pass linear

typedef struct {
  Builder builder;
  Aliasing aliasing;
  Identities written;
} Replacer;

static Value *element_of(const Op *access) {
  return op_is(access, &AFFINE_LOAD) ? op_result(access) : op_operand(access, 0);
}

static bool has_constant_indices(const Op *access) {
  const AffineMap *map = op_attr(access, "map")->map;
  for (size_t i = 0; i < map->result_count; i++)
    if (map->results[i]->kind != AFFINE_CONSTANT)
      return false;
  return !affine_map_input_count(map);
}

static bool is_same_element(const Op *a, const Op *b) {
  return affine_memref(a) == affine_memref(b) && affine_same_indices(a, b);
}

static bool is_other_element(const Op *a, const Op *b) {
  return affine_memref(a) == affine_memref(b) && !affine_memref(a)->type->strides &&
         has_constant_indices(a) && has_constant_indices(b) && !affine_same_indices(a, b);
}

static void forward(Builder *builder, const Op *earlier, Op *load) {
  rewrite_under(builder, op_is(earlier, &AFFINE_LOAD) ? "reuse-load" : "forward-store", load);
  rewrite_replace(builder, load, VALUES(element_of(earlier)));
}

// `known` has the accesses whose elements still hold what they read or wrote.
static void visit_access(Builder *builder, Arena *arena, OpList *known, Op *access) {
  size_t kept = 0;
  VEC_EACH (earlier, known) {
    if (op_is(access, &AFFINE_LOAD) && is_same_element(*earlier, access)) {
      forward(builder, *earlier, access);
      return;
    }
    if (op_is(access, &AFFINE_LOAD) || is_other_element(*earlier, access))
      known->items[kept++] = *earlier;
  }
  known->count = kept == MOST_REMEMBERED ? 0 : kept;
  arena_push(arena, known, access);
}

static void forward_in_block(Replacer *self, Block *block) {
  block_number_ops(block);
  Arena arena = {0};
  Map by_identity = {0};
  EACH_OP (op, block) {
    if (affine_is_access(op)) {
      const void *identity = buffer_identity(&self->aliasing, affine_memref(op));
      OpList *known = map_get_pointer(&by_identity, identity);
      known = known ? known : ARENA_NEW(&arena, OpList);
      map_put_pointer(&by_identity, identity, known);
      visit_access(&self->builder, &arena, known, op);
      continue;
    }
    for (size_t i = 0; i < op->region_count; i++)
      EACH_BLOCK (inner, op->regions[i])
        forward_in_block(self, inner);
    if (by_identity.count)
      aliasing_add_writes(&self->aliasing, op, &self->written);
    while (self->written.count) {
      OpList *known = map_get_pointer(&by_identity, vec_pop(&self->written));
      if (known)
        known->count = 0;
    }
  }
  map_free(&by_identity);
  arena_free(&arena);
}

static bool is_plain_use(const Use *use) {
  return op_is(use->user, &MEMREF_DEALLOC) ||
         (affine_is_access(use->user) &&
          use == &use->user->operands[affine_memref_position(use->user)]);
}

// What is stored once, as a scalar operand is, can be forwarded into the loops that follow too.
static void forward_only_store(Builder *builder, Value *buffer) {
  const Op *store = NULL;
  EACH_USE (use, buffer) {
    if (!is_plain_use(use) || (store && op_is(use->user, &AFFINE_STORE)))
      return;
    store = op_is(use->user, &AFFINE_STORE) ? use->user : store;
  }
  if (!store || store->block != buffer->op->block)
    return;
  for (Use *use = buffer->uses, *next; use; use = next) {
    next = use->next;
    Op *load = use->user;
    const Op *place = op_ancestor_in(load, store->block);
    if (op_is(load, &AFFINE_LOAD) && place && place->order > store->order &&
        is_same_element(store, load))
      forward(builder, store, load);
  }
}

static void erase_if_never_read(Builder *builder, Value *buffer) {
  EACH_USE (use, buffer)
    if (!is_plain_use(use) || op_is(use->user, &AFFINE_LOAD))
      return;
  rewrite_under(builder, "erase-unread-buffer", buffer->op);
  while (buffer->uses)
    rewrite_erase(builder, buffer->uses->user);
}

static bool replace_scalars(PassRun *run) {
  SymbolTable symbols = symbol_table_new(run->module->root);
  Replacer self = {builder_new(run->module), .aliasing = {.symbols = &symbols}};
  forward_in_block(&self, op_body(run->module->root));
  OpList ops = op_collect(run->module->root, NULL);

  VEC_EACH (op, &ops) {
    if (op_is(*op, &MEMREF_ALLOC) || op_is(*op, &MEMREF_ALLOCA)) {
      forward_only_store(&self.builder, op_result(*op));
      erase_if_never_read(&self.builder, op_result(*op));
    }
  }
  erase_dead_ops(run->module, NULL);
  vec_free(&ops);
  vec_free(&self.written);
  aliasing_free(&self.aliasing);
  symbol_table_free(&symbols);
  return true;
}

const Pass AFFINE_SCALREP = {
    .name = "affine-scalrep",
    .summary = "Replaces a load by the value that was last stored or loaded there, and erases "
               "buffers that "
               "are then never read.",
    .run = replace_scalars,
};
