// The vector dialect's ops that compute, or move lanes.
#include "dialects/vector.h"
#include "passes/llvm/to_llvm.h"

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

static bool lower_outer_product(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  const Type *type = op_result(op)->type;
  bool is_float = type->element->kind == TYPE_FLOAT;
  Value *a = build_rearranged(conversion, op_operand(op, 0), type, (size_t[]){0});
  Value *b = build_rearranged(conversion, op_operand(op, 1), type, (size_t[]){1});
  Value *sum = op->operand_count > 2 ? conversion_operand(conversion, op, 2) : NULL;
  const OpInfo *join = combining_op(op, type->element);
  if (!join)
    return conversion_fail(conversion, op, "its kind does not suit %s", type->element->name);
  if (sum && join == &LLVM_FADD)
    return replace_by_value(conversion, op,
                            build_value(builder, &LLVM_FMULADD, NULL, VALUES(a, b, sum)));
  Value *product = build_value(builder, is_float ? &LLVM_FMUL : &LLVM_MUL, NULL, VALUES(a, b));
  return replace_by_value(conversion, op,
                          sum ? build_value(builder, join, NULL, VALUES(product, sum)) : product);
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
    {"lower-vector-broadcast", &VECTOR_BROADCAST, lower_broadcast, NULL},
    {"lower-transpose", &VECTOR_TRANSPOSE, lower_transpose, NULL},
    {"lower-shape-cast", &VECTOR_SHAPE_CAST, replace_by_operand, NULL},
    {"convert-in-place", &VECTOR_FMA, convert_in_place, &LLVM_FMULADD},
    {"lower-outer-product", &VECTOR_OUTERPRODUCT, lower_outer_product, NULL},
    {"lower-shuffle", &VECTOR_SHUFFLE, lower_shuffle, NULL},
    {"lower-lane-access", &VECTOR_EXTRACT, lower_lane_access, &LLVM_EXTRACTELEMENT},
    {"lower-lane-access", &VECTOR_INSERT, lower_lane_access, &LLVM_INSERTELEMENT},
    {"lower-vector-reduction", &VECTOR_REDUCTION, lower_reduction, NULL},
    {0},
};
