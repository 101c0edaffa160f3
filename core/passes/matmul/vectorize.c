// sums = 0                       a register for each vector of the tile
// for k:
//   b = row k of B
//   for each row i:  sums[i] += broadcast(A[i, k]) * b
// C += sums                      or C = sums, where C was to be filled with zeros; an epilogue,
//                                such as a bias and ReLU, is computed on the way
#include "dialects/arith.h"
#include "dialects/loop_like.h"
#include "dialects/memref.h"
#include "dialects/scf.h"
#include "dialects/vector.h"
#include "passes/matmul/matmul.h"
#include "passes/vectors.h"

enum { LONG_LOOP = 64, LONG_ROW_BYTES = 2048 };

typedef struct {
  const Product *tile;
  const Type *type; // of a vector
  int64_t lanes, vectors;
  Value *next_row; // of A, to prefetch; or NULL
} Tile;

static Lanes lanes_of(const Tile *self, int64_t vector) {
  return (Lanes){self->lanes, MIN(self->lanes, self->tile->n - vector * self->lanes)};
}

static Values position_of(const Tile *self, Builder *builder, int64_t sum) {
  Value *row = build_index(builder, sum / self->vectors);
  return values_join(builder->arena, VALUES(row),
                     VALUES(build_index(builder, sum % self->vectors * self->lanes)));
}

bool matrix_has_long_rows(const Value *matrix) {
  return dynamic_multiply(type_layout(matrix->type).strides[0],
                          type_byte_size(matrix->type->element)) > LONG_ROW_BYTES;
}

// The tile of C is not needed until the loop is done.
static void prefetch_c(const Tile *self, Builder *builder) {
  int64_t per_line = MAX(LINE_BYTES / type_byte_size(self->type), 1);
  for (int64_t sum = 0; sum < self->tile->m * self->vectors; sum++)
    if (sum % self->vectors % per_line == 0)
      build_prefetch(builder, self->tile->c, position_of(self, builder, sum), true, TO_L1);
}

// While the same rows of A meet one panel after another, each turn fetches one of the next rows.
static Value *row_to_prefetch(const Product *tile, Builder *builder) {
  const Op *loop = op_parent(tile->op);
  if (!op_is(loop, &SCF_FOR) || value_is_defined_inside(tile->a, loop) || tile->transposes_a ||
      !matrix_has_long_rows(tile->a) || loop_counter(loop)->type->kind != TYPE_INDEX)
    return NULL;
  Value *rows = build_index(builder, tile->m);
  return build_arithmetic(
      builder, '+', rows,
      build_value(builder, &ARITH_REMUI, NULL, VALUES(loop_counter(loop), rows)));
}

static void build_step(const Tile *self, Builder body) {
  const Product *tile = self->tile;
  Value *k = block_argument(body.block, 0);
  ValueList b = {0}, sums = {0};
  if (self->next_row)
    build_prefetch(&body, tile->a, VALUES(self->next_row, k), false, TO_L2);
  for (int64_t j = 0; j < self->vectors; j++)
    arena_push(body.arena, &b,
               build_vector_load(&body, tile->b, VALUES(k, build_index(&body, j * self->lanes)),
                                 lanes_of(self, j)));
  for (int64_t i = 0; i < tile->m; i++) {
    Value *row = build_index(&body, i);
    Value *element =
        build_load(&body, tile->a, tile->transposes_a ? VALUES(k, row) : VALUES(row, k));
    Value *a = build_value(&body, &VECTOR_BROADCAST, self->type, VALUES(element));
    VEC_EACH (vector, &b) {
      Value *sum = block_argument(body.block, sums.count + 1);
      arena_push(body.arena, &sums, build_value(&body, &VECTOR_FMA, NULL, VALUES(a, *vector, sum)));
    }
  }
  build_effect(&body, &SCF_YIELD, VALUES_OF(sums));
}

static void store_sums(const Tile *self, Builder builder, Op *loop, bool adds) {
  for (int64_t i = 0; i < loop->result_count; i++) {
    Values position = position_of(self, &builder, i);
    Lanes lanes = lanes_of(self, i % self->vectors);
    Value *sum = &loop->results[i];
    if (adds)
      sum = build_arithmetic(&builder, '+',
                             build_vector_load(&builder, self->tile->c, position, lanes), sum);
    if (self->tile->epilogue.op)
      sum = build_kernel_vector(&builder, &self->tile->epilogue, position, lanes.used, sum);
    build_vector_store(&builder, sum, self->tile->c, position, lanes);
  }
}

static void vectorize(PassRun *run, const Product *given) {
  Product own = product_with_light_epilogue(given);
  const Product *tile = &own;
  const Target *target = &run->settings->target;
  const Type *element = tile->c->type->element;
  Tile self = {tile, .lanes = vector_lanes(target, element, tile->n)};
  self.type = vector_type(run->module->context, element, self.lanes);
  self.vectors = divide_up(tile->n, self.lanes);
  if (tile->transposes_b)
    vectorize_dot_products(run, tile);
  if (tile->transposes_b || tile->m * self.vectors > target->vector_registers)
    return;
  Builder builder = builder_new(run->module);
  builder_move_before(&builder, tile->op);
  self.next_row = row_to_prefetch(tile, &builder);
  if (matrix_has_long_rows(tile->c) && (tile->k == DYNAMIC || tile->k >= LONG_LOOP))
    prefetch_c(&self, &builder);

  Value *depth = build_dim(&builder, tile->a, !tile->transposes_a);
  Op *loop = build_sums_loop(&builder, depth, 1, self.type, tile->m * self.vectors);
  build_step(&self, builder_at_end(&builder, op_body(loop)));
  Ending endings[2];
  for (size_t i = 0, count = build_endings(&builder, tile, endings); i < count; i++)
    store_sums(&self, endings[i].builder, loop, endings[i].adds);
  product_erase(&builder, tile);
}

static bool vectorize_products(PassRun *run) {
  return rewrite_products(run, vectorize);
}

const Pass MATMUL_VECTORIZE = {
    .name = "matmul-vectorize",
    .summary =
        "Turns a product whose result fits the vector registers into one loop of `vector.fma`.",
    .run = vectorize_products,
};
