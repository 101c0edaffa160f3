// The vector dialect's ops that compute, or move lanes.
#include "dialects/vector.h"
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

static Value *build_numbers(Builder *builder, unsigned width, const Number *numbers,
                            int64_t lanes) {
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

static bool lower_create_mask(Conversion *conversion, Op *op) {
  const Type *type = op_result(op)->type;
  type = type->rank ? type : conversion_type(conversion, type);
  return replace_by_value(
      conversion, op,
      build_limit_mask(&conversion->builder, type, conversion_operands(conversion, op).items));
}

static bool lower_constant_mask(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  const Type *type = op_result(op)->type;
  const Attr *sizes = op_attr(op, "mask_dim_sizes");
  int64_t lanes = type_element_count(type);
  Number *bits = ARENA_ARRAY(builder->arena, Number, (size_t)lanes);
  for (int64_t lane = 0; lane < lanes; lane++) {
    bool is_set = true;
    for (size_t i = 0; i < sizes->count; i++)
      is_set &= (type->rank ? lane_index(type, lane, i) : 0) < sizes->integers[i];
    bits[lane] = number_fit(type->element, (Number){is_set});
  }
  return replace_by_value(conversion, op, build_numbers(builder, 1, bits, lanes));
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

static bool lower_broadcast(Conversion *conversion, Op *op) {
  const Type *from = op_operand_type(op, 0), *to = op_result(op)->type;
  size_t places[LIMIT_RANK];
  for (size_t i = 0; i < from->rank; i++)
    places[i] = to->rank - from->rank + i;
  return replace_by_value(conversion, op,
                          build_rearranged(conversion, op_operand(op, 0), to, places));
}

static bool lower_transpose(Conversion *conversion, Op *op) {
  const Attr *permutation = op_attr(op, "permutation");
  size_t places[LIMIT_RANK];
  for (size_t i = 0; i < permutation->count; i++)
    places[permutation->integers[i]] = i;
  return replace_by_value(
      conversion, op, build_rearranged(conversion, op_operand(op, 0), op_result(op)->type, places));
}

static bool lower_shape_cast(Conversion *conversion, Op *op) {
  return replace_by_value(conversion, op, conversion_operand(conversion, op, 0));
}

static bool lower_outer_product(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  const Type *type = op_result(op)->type;
  bool is_float = type->element->kind == TYPE_FLOAT;
  Value *a = build_rearranged(conversion, op_operand(op, 0), type, (size_t[]){0});
  Value *b = build_rearranged(conversion, op_operand(op, 1), type, (size_t[]){1});
  Value *sum = op->operand_count > 2 ? conversion_operand(conversion, op, 2) : NULL;
  if (sum && is_float)
    return replace_by_value(conversion, op,
                            build_value(builder, &LLVM_FMULADD, NULL, VALUES(a, b, sum)));
  Value *product = build_value(builder, is_float ? &LLVM_FMUL : &LLVM_MUL, NULL, VALUES(a, b));
  return replace_by_value(
      conversion, op, sum ? build_value(builder, &LLVM_ADD, NULL, VALUES(product, sum)) : product);
}

// It picks whole rows. LLVM shuffles only vectors of one length.
static bool lower_shuffle(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  Value *a = conversion_operand(conversion, op, 0), *b = conversion_operand(conversion, op, 1);
  const Attr *rows = op_attr(op, "mask");
  int64_t first = a->type->dims[0], widest = MAX(first, b->type->dims[0]);
  int64_t lanes = type_element_count(op_result(op)->type), row = lanes / (int64_t)rows->count;
  int64_t *mask = new_lane_list(builder, lanes);
  for (int64_t i = 0; i < lanes; i++) {
    int64_t lane = MAX(rows->integers[i / row], 0) * row + i % row;
    mask[i] = lane < first ? lane : lane - first + widest;
  }
  a = build_lanes(builder, a, 0, widest);
  b = build_lanes(builder, b, 0, widest);
  return replace_by_value(conversion, op, build_shuffle(builder, a, b, mask, lanes));
}

// The first lane of what a `vector.extract` or `vector.insert` names.
static Value *first_lane(Conversion *conversion, const Op *op, size_t vector) {
  Builder *builder = &conversion->builder;
  const Type *type = op_operand_type(op, vector);
  const Attr *position = op_attr(op, "static_position");
  Value *lane = NULL;
  for (size_t i = 0, next = vector + 1; i < type->rank; i++) {
    int64_t known = i < position->count ? position->integers[i] : 0;
    Value *index =
        known == DYNAMIC ? conversion_operand(conversion, op, next++) : build_i64(builder, known);
    lane = lane ? build_i64_sum(builder,
                                build_i64_product(builder, lane, build_i64(builder, type->dims[i])),
                                index)
                : index;
  }
  return lane ? lane : build_i64(builder, 0);
}

static bool lower_lane_access(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  bool inserts = op_is(op, &VECTOR_INSERT);
  const Type *type =
      conversion_type(conversion, inserts ? op_operand_type(op, 0) : op_result(op)->type);
  Value *whole = conversion_operand(conversion, op, inserts),
        *first = first_lane(conversion, op, inserts);
  Value *part = inserts ? conversion_operand(conversion, op, 0) : build_llvm_poison(builder, type);
  if (type->kind != TYPE_VECTOR)
    return replace_by_value(
        conversion, op,
        build_value(builder, conversion->pattern->to, NULL,
                    inserts ? VALUES(whole, part, first) : VALUES(whole, first)));
  Value *result = inserts ? whole : part;
  for (int64_t i = 0; i < type->dims[0]; i++) {
    Value *in_part = build_i64(builder, i), *in_whole = build_i64_sum(builder, first, in_part);
    Value *lane = build_value(builder, &LLVM_EXTRACTELEMENT, NULL,
                              inserts ? VALUES(part, in_part) : VALUES(whole, in_whole));
    result = build_value(builder, &LLVM_INSERTELEMENT, NULL,
                         VALUES(result, lane, inserts ? in_whole : in_part));
  }
  return replace_by_value(conversion, op, result);
}

const OpInfo *combining_op(const Op *op, const Type *element) {
  static const struct {
    const char *kind;
    const OpInfo *on_integers, *on_floats;
  } STEPS[] = {
      {"add", &LLVM_ADD, &LLVM_FADD},    {"mul", &LLVM_MUL, &LLVM_FMUL},
      {"minsi", &LLVM_SMIN, NULL},       {"maxsi", &LLVM_SMAX, NULL},
      {"minui", &LLVM_UMIN, NULL},       {"maxui", &LLVM_UMAX, NULL},
      {"and", &LLVM_AND, NULL},          {"or", &LLVM_OR, NULL},
      {"xor", &LLVM_XOR, NULL},          {"minnumf", NULL, &LLVM_MINNUM},
      {"maxnumf", NULL, &LLVM_MAXNUM},   {"minimumf", NULL, &LLVM_MINIMUM},
      {"maximumf", NULL, &LLVM_MAXIMUM},
  };
  for (size_t i = 0; i < COUNT_OF(STEPS); i++)
    if (str_is(vector_keyword(op, "kind", "add"), STEPS[i].kind))
      return element->kind == TYPE_FLOAT ? STEPS[i].on_floats : STEPS[i].on_integers;
  return NULL;
}

// Lane by lane from the first, as MLIR does it when it may not reassociate.
static bool lower_reduction(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  const OpInfo *combine = combining_op(op, op_result(op)->type);
  if (!combine)
    return conversion_fail(conversion, op, "its kind does not suit %s", op_result(op)->type->name);
  Values operands = conversion_operands(conversion, op);
  Value *result = operands.count > 1 ? operands.items[1] : NULL;
  for (int64_t i = 0; i < operands.items[0]->type->dims[0]; i++) {
    Value *lane = build_lane(builder, operands.items[0], i);
    result = result ? build_value(builder, combine, NULL, VALUES(result, lane)) : lane;
  }
  return replace_by_value(conversion, op, result);
}

const Pattern LLVM_VECTOR_PATTERNS[] = {
    {"lower-constant-mask", &VECTOR_CONSTANT_MASK, lower_constant_mask, NULL},
    {"lower-create-mask", &VECTOR_CREATE_MASK, lower_create_mask, NULL},
    {"lower-broadcast", &VECTOR_BROADCAST, lower_broadcast, NULL},
    {"lower-transpose", &VECTOR_TRANSPOSE, lower_transpose, NULL},
    {"lower-shape-cast", &VECTOR_SHAPE_CAST, lower_shape_cast, NULL},
    {"convert-in-place", &VECTOR_FMA, convert_in_place, &LLVM_FMULADD},
    {"lower-outer-product", &VECTOR_OUTERPRODUCT, lower_outer_product, NULL},
    {"lower-shuffle", &VECTOR_SHUFFLE, lower_shuffle, NULL},
    {"lower-lane-access", &VECTOR_EXTRACT, lower_lane_access, &LLVM_EXTRACTELEMENT},
    {"lower-lane-access", &VECTOR_INSERT, lower_lane_access, &LLVM_INSERTELEMENT},
    {"lower-reduction", &VECTOR_REDUCTION, lower_reduction, NULL},
    {0},
};
