// sums = 0                       a register for each element of the tile
// for k, a vector at a time:
//   sums[i, j] += A[i, k...] * B[j, k...]
// C[i, j] += the sum of the lanes of sums[i, j]
#include "dialects/arith.h"
#include "dialects/memref.h"
#include "dialects/scf.h"
#include "dialects/vector.h"
#include "passes/matmul/matmul.h"
#include "passes/vectors.h"

static Values build_step(Builder *builder, const Product *tile, Value *k, Lanes lanes,
                         Values sums) {
  ValueList b = {0}, next = {0};
  for (int64_t j = 0; j < tile->n; j++)
    arena_push(builder->arena, &b,
               build_vector_load(builder, tile->b, VALUES(build_index(builder, j), k), lanes));
  for (int64_t i = 0; i < tile->m; i++) {
    Value *a = build_vector_load(builder, tile->a, VALUES(build_index(builder, i), k), lanes);
    VEC_EACH (column, &b) {
      Value *sum = sums.items[next.count];
      arena_push(builder->arena, &next,
                 build_value(builder, &VECTOR_FMA, NULL, VALUES(a, *column, sum)));
    }
  }
  return VALUES_OF(next);
}

static Values build_elements(Builder *builder, Values sums, int64_t lanes) {
  ValueList elements = {0};
  while (elements.count < sums.count) {
    Value *group[MOST_LANES] = {0};
    int64_t count = MIN(lanes, (int64_t)(sums.count - elements.count));
    memory_copy(group, sums.items + elements.count, (size_t)count * sizeof(Value *));
    Value *totals = build_lane_totals(builder, &ARITH_ADDF, group, lanes);
    for (int64_t lane = 0; lane < count; lane++)
      arena_push(builder->arena, &elements, build_vector_extract(builder, totals, lane));
  }
  return VALUES_OF(elements);
}

static void store_elements(Builder builder, const Product *tile, Values elements, bool adds) {
  for (int64_t i = 0; i < (int64_t)elements.count; i++) {
    Value *row = build_index(&builder, i / tile->n), *column = build_index(&builder, i % tile->n);
    Value *element = elements.items[i];
    if (adds)
      element = build_arithmetic(&builder, '+', build_load(&builder, tile->c, VALUES(row, column)),
                                 element);
    build_store(&builder, element, tile->c, VALUES(row, column));
  }
}

void vectorize_dot_products(PassRun *run, const Product *tile) {
  const Target *target = &run->settings->target;
  if (tile->transposes_a || tile->k == DYNAMIC || tile->m * tile->n > target->vector_registers)
    return;
  Builder builder = builder_new(run->module);
  builder_move_before(&builder, tile->op);
  int64_t lanes = vector_lanes(target, tile->c->type->element, tile->k);
  const Type *vector = vector_type(builder.context, tile->c->type->element, lanes);
  Value *end = build_index(&builder, tile->k / lanes * lanes);
  Op *loop = build_sums_loop(&builder, end, lanes, vector, tile->m * tile->n);
  Builder body = builder_at_end(&builder, op_body(loop));
  Value **arguments = body.block->arguments.items;
  build_effect(&body, &SCF_YIELD,
               build_step(&body, tile, arguments[0], (Lanes){lanes, lanes},
                          (Values){arguments + 1, loop->result_count}));
  Values sums = op_results(builder.arena, loop);
  if (tile->k % lanes)
    sums = build_step(&builder, tile, end, (Lanes){lanes, tile->k % lanes}, sums);

  Values elements = build_elements(&builder, sums, lanes);
  Ending endings[2];
  for (size_t i = 0, count = build_endings(&builder, tile, endings); i < count; i++)
    store_elements(endings[i].builder, tile, elements, endings[i].adds);
  build_epilogue(&builder, tile);
  product_erase(&builder, tile);
}
