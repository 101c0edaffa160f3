// Builds the llvm dialect's ops on the lanes of vectors.
#include "dialects/arith.h"
#include "passes/llvm/to_llvm.h"

int64_t lane_index(const Type *type, int64_t lane, size_t dimension) {
  for (size_t i = dimension + 1; i < type->rank; i++)
    lane /= type->dims[i];
  return lane % type->dims[dimension];
}

int64_t *new_lane_list(Builder *builder, int64_t lanes) {
  return ARENA_ARRAY(builder->arena, int64_t, (size_t)lanes);
}

Value *build_shuffle(Builder *builder, Value *a, Value *b, const int64_t *mask, int64_t lanes) {
  return build_value_with(builder, &LLVM_SHUFFLEVECTOR, NULL, VALUES(a, b),
                          NAMED({"mask", build_integers_attr(builder, 32, mask, (size_t)lanes)}));
}

Value *build_lane(Builder *builder, Value *vector, int64_t lane) {
  return build_value(builder, &LLVM_EXTRACTELEMENT, NULL, VALUES(vector, build_i64(builder, lane)));
}

Value *build_with_lane(Builder *builder, Value *vector, Value *number, int64_t lane) {
  return build_value(builder, &LLVM_INSERTELEMENT, NULL,
                     VALUES(vector, number, build_i64(builder, lane)));
}

// Past the vector's end it starts again, so this also widens one.
Value *build_lanes(Builder *builder, Value *vector, int64_t first, int64_t count) {
  if (count == vector->type->dims[0])
    return vector;
  int64_t *mask = new_lane_list(builder, count);
  for (int64_t i = 0; i < count; i++)
    mask[i] = (first + i) % vector->type->dims[0];
  return build_shuffle(builder, vector, vector, mask, count);
}

Value *build_with_lanes(Builder *builder, Value *vector, Value *part, int64_t first) {
  int64_t lanes = vector->type->dims[0], *mask = new_lane_list(builder, lanes);
  for (int64_t i = 0; i < lanes; i++)
    mask[i] = i >= first && i - first < part->type->dims[0] ? lanes + i - first : i;
  return build_shuffle(builder, vector, build_lanes(builder, part, 0, lanes), mask, lanes);
}

Value *build_splat(Builder *builder, Value *number, int64_t lanes) {
  const Type *type = type_shaped(builder->context, TYPE_VECTOR, SHAPE(lanes), number->type);
  Value *empty = build_llvm_poison(builder, type);
  Value *first = build_value(builder, &LLVM_INSERTELEMENT, type,
                             VALUES(empty, number, build_llvm_integer(builder, 32, 0)));
  return build_shuffle(builder, first, first, new_lane_list(builder, lanes), lanes);
}

Value *build_numbers(Builder *builder, unsigned width, const Number *numbers, int64_t lanes) {
  const Type *type = type_shaped(builder->context, TYPE_VECTOR, SHAPE(lanes),
                                 type_integer(builder->context, width));
  return build_llvm_constant(builder, attr_dense(builder->arena, type, numbers, (size_t)lanes));
}

Value *build_lane_indices(Builder *builder, const Type *type, size_t dimension) {
  int64_t lanes = type_element_count(type);
  Number *indices = ARENA_ARRAY(builder->arena, Number, (size_t)lanes);
  for (int64_t lane = 0; lane < lanes; lane++)
    indices[lane].integer = lane_index(type, lane, dimension);
  return build_numbers(builder, 64, indices, lanes);
}

Value *build_limit_mask(Builder *builder, const Type *type, Value *const *limits) {
  int64_t lanes = type_element_count(type);
  Value *mask = NULL;
  for (size_t i = 0; i < type->rank; i++) {
    if (!limits[i])
      continue;
    Value *limit = build_splat(builder, limits[i], lanes);
    Value *is_below =
        build_llvm_comparison(builder, CMP_SLT, build_lane_indices(builder, type, i), limit);
    mask = mask ? build_value(builder, &LLVM_AND, NULL, VALUES(mask, is_below)) : is_below;
  }
  return mask;
}

Value *build_rearranged(Conversion *conversion, Value *vector, const Type *to,
                        const size_t *places) {
  Builder *builder = &conversion->builder;
  const Type *from = vector->type;
  Value *flat = conversion_value(conversion, vector);
  int64_t lanes = type_element_count(to), *mask = new_lane_list(builder, lanes);
  if (from->kind != TYPE_VECTOR)
    return build_splat(builder, flat, lanes);
  for (int64_t lane = 0; lane < lanes; lane++)
    for (size_t i = 0; i < from->rank; i++)
      mask[lane] = mask[lane] * from->dims[i] + lane_index(to, lane, places[i]) % from->dims[i];
  return build_shuffle(builder, flat, flat, mask, lanes);
}
