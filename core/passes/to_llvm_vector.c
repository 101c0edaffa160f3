// Vectors of one dimension are LLVM's own.
#include "dialects/vector.h"
#include "passes/to_llvm.h"

// A vector may start at any element.
static NamedAttr element_alignment(Builder *builder, const Type *vector, unsigned width) {
  return (NamedAttr){"alignment",
                     attr_integer(builder->arena, type_integer(builder->context, width),
                                  type_byte_size(vector->element))};
}

static bool lower_load(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  const Type *type = conversion_type(conversion, op_result(op)->type);
  Values operands = VALUES(build_element_address(conversion, op, 0));
  bool is_masked = op_is(op, &VECTOR_MASKEDLOAD);
  for (size_t i = op->operand_count - 2; is_masked && i < op->operand_count; i++)
    operands = values_join(builder->arena, operands, VALUES(conversion_operand(conversion, op, i)));
  return replace_by_value(
      conversion, op,
      build_value_with(builder, conversion->pattern->to, type, operands,
                       NAMED(element_alignment(builder, type, is_masked ? 32 : 64))));
}

static bool lower_store(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  bool is_masked = op_is(op, &VECTOR_MASKEDSTORE);
  Value *vector = conversion_operand(conversion, op, is_masked ? op->operand_count - 1 : 0);
  Values operands = VALUES(vector, build_element_address(conversion, op, !is_masked));
  if (is_masked)
    operands = values_join(builder->arena, operands,
                           VALUES(conversion_operand(conversion, op, op->operand_count - 2)));
  build_op(
      builder, conversion->pattern->to,
      (OpParts){.operands = operands,
                .attrs = NAMED(element_alignment(builder, vector->type, is_masked ? 32 : 64))});
  conversion_replace(conversion, op, NO_VALUES);
  return true;
}

static bool lower_constant_mask(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  const Type *type = op_result(op)->type;
  Number *lanes = ARENA_ARRAY(builder->arena, Number, (size_t)type->dims[0]);
  for (int64_t i = 0; i < type->dims[0]; i++)
    lanes[i] = number_fit(type->element, (Number){i < op_attr(op, "mask_dim_sizes")->integers[0]});
  return replace_by_value(
      conversion, op,
      build_llvm_constant(builder, attr_dense(builder->arena, type, lanes, (size_t)type->dims[0])));
}

static Value *build_shuffle(Builder *builder, Value *a, Value *b, const int64_t *mask,
                            size_t count) {
  return build_value_with(builder, &LLVM_SHUFFLEVECTOR, NULL, VALUES(a, b),
                          NAMED({"mask", build_integers_attr(builder, 32, mask, count)}));
}

static bool lower_broadcast(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  const Type *type = conversion_type(conversion, op_result(op)->type);
  Value *first = conversion_operand(conversion, op, 0);
  if (first->type == type)
    return replace_by_value(conversion, op, first);
  if (first->type->kind != TYPE_VECTOR) {
    Value *empty = build_llvm_poison(builder, type);
    first = build_value(builder, &LLVM_INSERTELEMENT, type,
                        VALUES(empty, first, build_llvm_integer(builder, 32, 0)));
  }
  size_t count = (size_t)type->dims[0];
  const int64_t *zeros = ARENA_ARRAY(builder->arena, int64_t, count);
  return replace_by_value(conversion, op, build_shuffle(builder, first, first, zeros, count));
}

static Value *widen(Builder *builder, Value *vector, int64_t lanes) {
  if (vector->type->dims[0] == lanes)
    return vector;
  int64_t *mask = ARENA_ARRAY(builder->arena, int64_t, (size_t)lanes);
  for (int64_t i = 0; i < vector->type->dims[0]; i++)
    mask[i] = i;
  return build_shuffle(builder, vector, vector, mask, (size_t)lanes);
}

// LLVM shuffles only vectors of one length.
static bool lower_shuffle(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  Value *a = conversion_operand(conversion, op, 0), *b = conversion_operand(conversion, op, 1);
  int64_t first = a->type->dims[0], lanes = MAX(first, b->type->dims[0]);
  const Attr *given = op_attr(op, "mask");
  int64_t *mask = ARENA_COPY(builder->arena, given->integers, given->count);
  for (size_t i = 0; i < given->count; i++)
    mask[i] += mask[i] >= first ? lanes - first : 0;
  a = widen(builder, a, lanes);
  b = widen(builder, b, lanes);
  return replace_by_value(conversion, op, build_shuffle(builder, a, b, mask, given->count));
}

static bool lower_lane_access(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  Values operands = conversion_operands(conversion, op);
  const Attr *position = op_attr(op, "static_position");
  if (!position->count)
    return replace_by_value(conversion, op, operands.items[0]);
  Value *lane = position->integers[0] == DYNAMIC ? operands.items[operands.count - 1]
                                                 : build_i64(builder, position->integers[0]);
  return replace_by_value(conversion, op,
                          build_value(builder, conversion->pattern->to, NULL,
                                      op_is(op, &VECTOR_INSERT)
                                          ? VALUES(operands.items[1], operands.items[0], lane)
                                          : VALUES(operands.items[0], lane)));
}

static const OpInfo *reduction_step(const Op *op) {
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
    if (str_is(vector_keyword(op, "kind", ""), STEPS[i].kind))
      return op_result(op)->type->kind == TYPE_FLOAT ? STEPS[i].on_floats : STEPS[i].on_integers;
  return NULL;
}

// Lane by lane from the first, as MLIR does it when it may not reassociate.
static bool lower_reduction(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  if (!reduction_step(op))
    return conversion_fail(conversion, op, "its kind does not suit %s", op_result(op)->type->name);
  Values operands = conversion_operands(conversion, op);
  Value *result = operands.count > 1 ? operands.items[1] : NULL;
  for (int64_t i = 0; i < operands.items[0]->type->dims[0]; i++) {
    Value *lane = build_value(builder, &LLVM_EXTRACTELEMENT, NULL,
                              VALUES(operands.items[0], build_i64(builder, i)));
    result = result ? build_value(builder, reduction_step(op), NULL, VALUES(result, lane)) : lane;
  }
  return replace_by_value(conversion, op, result);
}

const Pattern LLVM_VECTOR_PATTERNS[] = {
    {&VECTOR_LOAD, lower_load, &LLVM_LOAD},
    {&VECTOR_MASKEDLOAD, lower_load, &LLVM_MASKED_LOAD},
    {&VECTOR_STORE, lower_store, &LLVM_STORE},
    {&VECTOR_MASKEDSTORE, lower_store, &LLVM_MASKED_STORE},
    {&VECTOR_CONSTANT_MASK, lower_constant_mask, NULL},
    {&VECTOR_BROADCAST, lower_broadcast, NULL},
    {&VECTOR_FMA, convert_in_place, &LLVM_FMULADD},
    {&VECTOR_SHUFFLE, lower_shuffle, NULL},
    {&VECTOR_EXTRACT, lower_lane_access, &LLVM_EXTRACTELEMENT},
    {&VECTOR_INSERT, lower_lane_access, &LLVM_INSERTELEMENT},
    {&VECTOR_REDUCTION, lower_reduction, NULL},
    {0},
};
