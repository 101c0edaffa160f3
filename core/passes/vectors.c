#include "passes/vectors.h"

#include "dialects/arith.h"
#include "dialects/memref.h"
#include "dialects/vector.h"

const Type *vector_type(Context *context, const Type *element, int64_t lanes) {
  return type_shaped(context, TYPE_VECTOR, SHAPE(lanes), element);
}

Value *build_vector_extract(Builder *builder, Value *vector, int64_t lane) {
  return build_value_with(builder, &VECTOR_EXTRACT, vector->type->element, VALUES(vector),
                          NAMED({"static_position", build_integers_attr(builder, 64, &lane, 1)}));
}

Value *build_lane_mask(Builder *builder, Lanes lanes) {
  return build_value_with(
      builder, &VECTOR_CONSTANT_MASK,
      vector_type(builder->context, type_integer(builder->context, 1), lanes.count), NO_VALUES,
      NAMED({"mask_dim_sizes", build_integers_attr(builder, 64, &lanes.used, 1)}));
}

Value *build_vector_load(Builder *builder, Value *memref, Values indices, Lanes lanes) {
  const Type *type = vector_type(builder->context, memref->type->element, lanes.count);
  Values place = values_join(builder->arena, VALUES(memref), indices);
  if (lanes.used == lanes.count)
    return build_value(builder, &VECTOR_LOAD, type, place);
  Value *mask = build_lane_mask(builder, lanes);
  return build_value(builder, &VECTOR_MASKEDLOAD, type,
                     values_join(builder->arena, place, VALUES(mask, build_zero(builder, type))));
}

void build_vector_store(Builder *builder, Value *vector, Value *memref, Values indices,
                        Lanes lanes) {
  Values place = values_join(builder->arena, VALUES(memref), indices);
  if (lanes.used == lanes.count)
    build_effect(builder, &VECTOR_STORE, values_join(builder->arena, VALUES(vector), place));
  else
    build_effect(
        builder, &VECTOR_MASKEDSTORE,
        values_join(builder->arena, place, VALUES(build_lane_mask(builder, lanes), vector)));
}

void build_prefetch(Builder *builder, Value *memref, Values indices, bool is_write,
                    int64_t nearness) {
  Arena *arena = builder->arena;
  const Type *flag = type_integer(builder->context, 1);
  build_op(
      builder, &MEMREF_PREFETCH,
      (OpParts){.operands = values_join(arena, VALUES(memref), indices),
                .attrs = NAMED({"isWrite", attr_integer(arena, flag, is_write)},
                               {"localityHint",
                                attr_integer(arena, type_integer(builder->context, 32), nearness)},
                               {"isDataCache", attr_integer(arena, flag, 1)})});
}

// Swaps, between two rows of a square, the blocks that lie off the diagonal.
static void swap_blocks(Builder *builder, Value **rows, int64_t block, int64_t size) {
  Values pair = VALUES(rows[0], rows[block]);
  for (int64_t half = 0; half <= block; half += block) {
    int64_t mask[MOST_LANES];
    for (int64_t lane = 0; lane < size; lane++)
      mask[lane] = (lane & block ? size + lane - block : lane) + half;
    rows[half] =
        build_value_with(builder, &VECTOR_SHUFFLE, NULL, pair,
                         NAMED({"mask", build_integers_attr(builder, 64, mask, (size_t)size)}));
  }
}

void build_vector_transpose(Builder *builder, Value **rows, int64_t size) {
  for (int64_t block = 1; block < size; block *= 2)
    for (int64_t row = 0; row < size; row++)
      if (!(row & block))
        swap_blocks(builder, rows + row, block, size);
}

// A transpose that joins each pair of rows as soon as they line up.
Value *build_lane_totals(Builder *builder, const OpInfo *join, Value **vectors, int64_t size) {
  for (int64_t block = 1; block < size; block *= 2) {
    for (int64_t row = 0; row < size; row += 2 * block) {
      if (!vectors[row])
        continue;
      vectors[row + block] = vectors[row + block] ? vectors[row + block] : vectors[row];
      swap_blocks(builder, vectors + row, block, size);
      vectors[row] = build_value(builder, join, NULL, VALUES(vectors[row], vectors[row + block]));
    }
  }
  return vectors[0];
}
