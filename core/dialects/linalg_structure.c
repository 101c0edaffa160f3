// The loops, maps and bodies of structured ops. A named op's record says them in `keywords`:
// the loops' letters and then each operand's indices, or the sign of an element-wise op.
#include "dialects/linalg_structure.h"

#include "dialects/arith.h"
#include "ir/verifier.h"

bool linalg_is_structured(const Op *op) {
  return op->info->terminator == &LINALG_YIELD;
}

size_t linalg_input_count(const Op *op) {
  return op_is(op, &LINALG_TRANSPOSE) ? 1 : op_segment(op, 0).count;
}

static bool is_contraction(const OpInfo *info) {
  return info->keywords && char_is_letter(info->keywords[0]);
}

static const AffineMap *contraction_map(Arena *arena, const char *letters, size_t operand) {
  size_t loops = strcspn(letters, " "), positions[LIMIT_RANK], count = 0;
  const char *indices = letters;
  for (size_t i = 0; i <= operand; i++)
    indices += strcspn(indices, " ") + 1;
  for (; char_is_letter(*indices); indices++)
    positions[count++] = (size_t)(strchr(letters, *indices) - letters);
  return affine_map_of_dims(arena, loops, positions, count);
}

const AffineMap *const *linalg_indexing_maps(Arena *arena, const Op *op) {
  const AffineMap **maps = ARENA_ARRAY(arena, const AffineMap *, op->operand_count);
  const Attr *given = op_attr(op, "indexing_maps");
  size_t rank = op_operand_type(op, op->operand_count - 1)->rank, inverse[LIMIT_RANK] = {0};
  for (size_t i = 0; i < op->operand_count; i++) {
    if (given)
      maps[i] = given->items[i]->map;
    else if (is_contraction(op->info))
      maps[i] = contraction_map(arena, op->info->keywords, i);
    else
      maps[i] = affine_map_of_dims(
          arena, rank, NULL,
          type_is_in_class(op_operand_type(op, i), T_TENSOR | T_MEMREF) ? rank : 0);
  }
  if (op_is(op, &LINALG_TRANSPOSE)) {
    for (size_t i = 0; i < rank; i++)
      inverse[op_attr(op, "permutation")->integers[i]] = i;
    maps[0] = affine_map_of_dims(arena, rank, inverse, rank);
  }
  return maps;
}

bool linalg_matmul_transposes(const Op *op, size_t operand) {
  const Attr *maps = op_attr(op, "indexing_maps");
  return maps && maps->items[operand]->map->results[operand ? 1 : 0]->value == 2;
}

static const Type *element_of(const Type *type) {
  return type->kind == TYPE_VECTOR ? type : type_scalar(type);
}

static Builder enter_body(Builder *builder, Region *region, Types operands) {
  Block *body = region_add_block(builder->arena, region, NULL, (Types){0});
  VEC_EACH (type, &operands)
    block_add_argument(builder->arena, body, element_of(*type));
  return builder_at_end(builder, body);
}

void linalg_build_body(Builder *builder, const OpInfo *info, Region *region, Types operands) {
  Builder inside = enter_body(builder, region, operands);
  Value *output = *vec_last(&inside.block->arguments);
  Value *result = build_number_cast(&inside, block_argument(inside.block, 0), output->type);
  if (info->keywords) {
    Value *second = build_number_cast(&inside, block_argument(inside.block, 1), output->type);
    result =
        build_arithmetic(&inside, is_contraction(info) ? '*' : info->keywords[0], result, second);
  }
  if (is_contraction(info))
    result = build_arithmetic(&inside, '+', output, result);
  build_effect(&inside, &LINALG_YIELD, VALUES(result));
}

static Op *build_structured(Builder *builder, const OpInfo *info, Values inputs, Value *output) {
  Types results = {&output->type, output->type->kind == TYPE_TENSOR};
  return build_op(builder, info,
                  (OpParts){values_join(builder->arena, inputs, VALUES(output)), results,
                            NAMED(SEGMENTS(builder, (int64_t)inputs.count, 1)), NULL});
}

static Types operand_types(Arena *arena, const Op *op) {
  return values_types(arena, op_operands_from(arena, op, 0));
}

Op *build_linalg(Builder *builder, const OpInfo *info, Values inputs, Value *output) {
  Op *op = build_structured(builder, info, inputs, output);
  linalg_build_body(builder, info, op->regions[0], operand_types(builder->arena, op));
  return op;
}

Op *build_linalg_matmul(Builder *builder, Value *a, bool transposes_a, Value *b, bool transposes_b,
                        Value *output) {
  static const char *const LETTERS[2][2] = {{"mnk mk kn mn", "mnk mk nk mn"},
                                            {"mnk km kn mn", "mnk km nk mn"}};
  Op *op = build_linalg(builder, &LINALG_MATMUL, VALUES(a, b), output);
  const Attr *maps[3];
  for (size_t i = 0; i < COUNT_OF(maps); i++)
    maps[i] = attr_map(builder->arena,
                       contraction_map(builder->arena, LETTERS[transposes_a][transposes_b], i));
  if (transposes_a || transposes_b)
    op_set_attr(builder->arena, op, "indexing_maps",
                attr_array(builder->arena, maps, COUNT_OF(maps)));
  return op;
}

Op *build_linalg_generic(Builder *builder, Values inputs, Value *output) {
  Arena *arena = builder->arena;
  Op *op = build_structured(builder, &LINALG_GENERIC, inputs, output);
  size_t rank = output->type->rank;
  const Attr *iterators[LIMIT_RANK], **maps = ARENA_ARRAY(arena, const Attr *, op->operand_count);
  for (size_t i = 0; i < op->operand_count; i++)
    maps[i] = attr_map(arena, affine_map_of_dims(arena, rank, NULL, rank));
  for (size_t i = 0; i < rank; i++)
    iterators[i] = attr_text(arena, ATTR_OPAQUE, str_from(LINALG_ITERATOR("parallel")));
  op_set_attr(arena, op, "indexing_maps", attr_array(arena, maps, op->operand_count));
  op_set_attr(arena, op, "iterator_types", attr_array(arena, iterators, rank));
  enter_body(builder, op->regions[0], operand_types(arena, op));
  return op;
}

static bool check_attrs(Check *check, const Op *op) {
  const Attr *maps = op_attr(op, "indexing_maps"), *iterators = op_attr(op, "iterator_types");
  bool valid = !maps || (maps->kind == ATTR_ARRAY && maps->count == op->operand_count);
  for (size_t i = 0; valid && maps && i < maps->count; i++) {
    valid = maps->items[i]->kind == ATTR_AFFINE_MAP && !maps->items[i]->map->symbol_count;
    size_t loops = op_is(op, &LINALG_GENERIC) ? iterators->count
                   : is_contraction(op->info) ? strcspn(op->info->keywords, " ")
                                              : 0;
    valid = valid && maps->items[i]->map->dim_count == loops;
  }
  check_that(check, valid,
             "needs an indexing map for each operand, with a dimension for each loop");
  for (size_t i = 0; op_is(op, &LINALG_GENERIC) && i < iterators->count; i++)
    check_that(check,
               iterators->items[i]->kind == ATTR_OPAQUE &&
                   str_is_one_of(iterators->items[i]->string,
                                 LINALG_ITERATOR("parallel") " " LINALG_ITERATOR("reduction")),
               "needs each iterator type to be \"parallel\" or \"reduction\"");
  if (op_is(op, &LINALG_TRANSPOSE)) {
    const Attr *permutation = op_attr(op, "permutation");
    size_t rank = op_operand_type(op, 1)->rank, seen = 0;
    for (size_t i = 0; i < permutation->count; i++)
      seen |= (uint64_t)permutation->integers[i] < rank ? (size_t)1 << permutation->integers[i] : 0;
    check_that(check, permutation->count == rank && seen + 1 == (size_t)1 << rank,
               "needs a permutation of its %zu dimensions", rank);
  }
  return !check->failed;
}

// Each loop takes its size from the dimensions that it indexes, which must agree.
static void check_loop_sizes(Check *check, const Op *op, Arena *scratch) {
  const AffineMap *const *maps = linalg_indexing_maps(scratch, op);
  size_t loops = maps[0]->dim_count;
  int64_t *sizes = ARENA_ARRAY(scratch, int64_t, loops);
  const Type **sources = ARENA_ARRAY(scratch, const Type *, loops);
  for (size_t i = 0; i < op->operand_count; i++) {
    const Type *type = op_operand_type(op, i);
    size_t rank = type->kind == TYPE_VECTOR ? 0 : type->rank;
    if (!check_that(check, !type->is_unranked && maps[i]->result_count == rank,
                    "needs operand #%zu to have rank %zu, but it is %s", i, maps[i]->result_count,
                    type->name))
      return;
    for (size_t j = 0; j < rank; j++) {
      size_t loop = (size_t)maps[i]->results[j]->value;
      if (maps[i]->results[j]->kind != AFFINE_DIM || (sources[loop] && type->dims[j] == DYNAMIC))
        continue;
      if (sources[loop] && sizes[loop] != DYNAMIC)
        check_that(check, sizes[loop] == type->dims[j],
                   "has operands that disagree on the size of loop %zu: %lld in %s, %lld in %s",
                   loop, (long long)sizes[loop], sources[loop]->name, (long long)type->dims[j],
                   type->name);
      sizes[loop] = type->dims[j];
      sources[loop] = type;
    }
  }
  for (size_t loop = 0; loop < loops; loop++)
    check_that(check, sources[loop] != NULL, "has no operand that gives the size of loop %zu",
               loop);
}

void linalg_verify(Check *check, const Op *op) {
  if (!op_is(op, &LINALG_TRANSPOSE) && !check_segments(check, 2))
    return;
  size_t inputs = linalg_input_count(op), wanted = op->info->keywords ? 2 : 1;
  check_that(check, inputs < op->operand_count, "needs an output");
  check_that(check,
             op_is(op, &LINALG_GENERIC) || (inputs == wanted && op->operand_count == wanted + 1),
             "needs %zu input%s and one output", wanted, plural(wanted));
  Arena scratch = {0};
  TypeList elements = {0}, tensors = {0};
  unsigned kinds = 0;
  for (size_t i = 0; i < op->operand_count; i++) {
    const Type *type = op_operand_type(op, i);
    kinds |= 1u << type->kind;
    arena_push(&scratch, &elements, element_of(type));
    if (i >= inputs && type->kind == TYPE_TENSOR)
      arena_push(&scratch, &tensors, type);
    check_that(check, i < inputs || type_is_in_class(type, T_TENSOR | T_MEMREF),
               "needs outputs that are tensors or memrefs, not %s", type->name);
  }
  check_that(check, !(kinds & T_TENSOR) || !(kinds & T_MEMREF), "cannot mix tensors and memrefs");
  if (!check->failed && !(kinds & 1u << TYPE_UNKNOWN) && check_attrs(check, op)) {
    check_loop_sizes(check, op, &scratch);
    check_result_types(check, TYPES_OF(tensors), "its 'outs'");
    check_single_block(check, 0, TYPES_OF(elements));
  }
  arena_free(&scratch);
}
