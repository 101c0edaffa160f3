// The loops, maps and bodies of structured ops.
#include "dialects/linalg_structure.h"

#include "dialects/arith.h"
#include "dialects/loop_like.h"

#include "ir/verifier.h"

const AttrInfo LINALG_ITERATOR_TYPE = {ATTR_DIALECT, .name = "#linalg.iterator_type",
                                       .cases = "parallel reduction"};
const AttrInfo LINALG_TYPE_FN = {ATTR_DIALECT, .name = "#linalg.type_fn",
                                 .cases = "cast_signed cast_unsigned"};

size_t linalg_input_count(const Op *op) {
  return op_segment(op, 0).count;
}

static Structure structure_of(const OpInfo *info) {
  return info->data ? *(const Structure *)info->data : (Structure){0};
}

static bool is_container(const Type *type) {
  return type->kind == TYPE_TENSOR || type->kind == TYPE_MEMREF || type->kind == TYPE_UNKNOWN;
}

static size_t window_count(const Op *op) {
  size_t count = 0;
  for (const char *letter = structure_of(op->info).indices; letter && *letter; letter++)
    count += *letter == '+';
  return count;
}

// The plain convolutions, which have no channels, do not.
static bool takes_strides(const Op *op) {
  return window_count(op) && strchr(structure_of(op->info).indices, 'c');
}

static const AffineExpr *stretched(Arena *arena, const AffineExpr *index, const Op *op,
                                   const char *list, size_t window) {
  const Attr *factors = op && takes_strides(op) ? op_attr(op, list) : NULL;
  return factors ? affine_binary(
                       arena, AFFINE_MULTIPLY, index,
                       affine_leaf(arena, AFFINE_CONSTANT, attr_element(factors, window).integer))
                 : index;
}

// The op may be NULL if there is no window.
static const AffineMap *contraction_map(Arena *arena, const Op *op, const char *letters,
                                        size_t operand) {
  size_t window = 0;
  AffineMap *map = affine_map_new(arena, strcspn(letters, " "), 0, LIMIT_RANK);
  const char *indices = letters;
  for (size_t i = 0; i <= operand; i++)
    indices += strcspn(indices, " ") + 1;
  for (map->result_count = 0; char_is_letter(*indices); indices += indices[1] == '+' ? 2 : 1) {
    const AffineExpr *index = affine_leaf(arena, AFFINE_DIM, strchr(letters, *indices) - letters);
    if (indices[1] == '+')
      index = stretched(arena, index, op, "strides", window);
    if (indices[-1] == '+')
      index = affine_binary(arena, AFFINE_ADD, map->results[--map->result_count],
                            stretched(arena, index, op, "dilations", window++));
    map->results[map->result_count++] = index;
  }
  return map;
}

// A bit for each entry of the list that is below the rank.
static size_t listed_dimensions(const Attr *list, size_t rank) {
  size_t listed = 0;
  for (size_t i = 0; i < list->count; i++)
    listed |= (uint64_t)list->integers[i] < rank ? (size_t)1 << list->integers[i] : 0;
  return listed;
}

static const AffineMap *map_without(Arena *arena, size_t rank, const Attr *dimensions) {
  size_t positions[LIMIT_RANK], count = 0;
  for (size_t i = 0; i < rank; i++)
    if (!(listed_dimensions(dimensions, rank) >> i & 1))
      positions[count++] = i;
  return affine_map_of_dims(arena, rank, positions, count);
}

// Of an op whose loops are the dimensions of its largest operand.
static size_t full_rank(const Op *op) {
  return op_operand_type(op, op_is(op, &LINALG_REDUCE) ? 0 : op->operand_count - 1)->rank;
}

const AffineMap *const *linalg_indexing_maps(Arena *arena, const Op *op) {
  const AffineMap **maps = ARENA_ARRAY(arena, const AffineMap *, op->operand_count);
  const Attr *given = op_attr(op, "indexing_maps");
  size_t rank = full_rank(op), inverse[LIMIT_RANK] = {0};
  for (size_t i = 0; i < op->operand_count; i++) {
    if (op_is(op, i < linalg_input_count(op) ? &LINALG_BROADCAST : &LINALG_REDUCE))
      maps[i] = map_without(arena, rank, op_attr(op, "dimensions"));
    else if (given && op_has_trait(op, OP_SEGMENTED))
      maps[i] = given->items[i]->map;
    else if (structure_of(op->info).indices)
      maps[i] = i < 2 || i + 1 == op->operand_count
                    ? contraction_map(arena, op, structure_of(op->info).indices, MIN(i, 2))
                    : affine_map_of_dims(arena, maps[0]->dim_count, NULL, 0);
    else
      maps[i] =
          affine_map_of_dims(arena, rank, NULL, is_container(op_operand_type(op, i)) ? rank : 0);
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
  Block *body = rewrite_add_block(builder, region, NULL, (Types){0});
  VEC_EACH (type, &operands)
    rewrite_add_argument(builder, body, element_of(*type));
  return builder_at_end(builder, body);
}

static Value *build_input(Builder *inside, size_t index, bool is_unsigned) {
  static const OpInfo *const UNSIGNED[][2] = {{&ARITH_EXTSI, &ARITH_EXTUI},
                                              {&ARITH_SITOFP, &ARITH_UITOFP},
                                              {&ARITH_FPTOSI, &ARITH_FPTOUI},
                                              {&ARITH_INDEX_CAST, &ARITH_INDEX_CASTUI}};
  Value *input = build_number_cast(inside, block_argument(inside->block, index),
                                   (*vec_last(&inside->block->arguments))->type);
  for (size_t i = 0; is_unsigned && i < COUNT_OF(UNSIGNED); i++)
    if (op_is(input->op, UNSIGNED[i][0]))
      rewrite_set_record(inside, input->op, UNSIGNED[i][1]);
  return input;
}

static Value *build_factor(Builder *inside, Structure structure, size_t index) {
  Value *input = build_input(inside, index, structure.is_unsigned);
  return structure.has_zero_points && index + 3 < inside->block->arguments.count
             ? build_arithmetic(inside, '-', input, build_input(inside, index + 2, false))
             : input;
}

static Value *build_combination(Builder *inside, char sign, Value *a, Value *b) {
  bool is_float = type_scalar(a->type)->kind == TYPE_FLOAT;
  if (sign == '+' && a->type->width == 1)
    return build_value(inside, &ARITH_ORI, NULL, VALUES(a, b));
  if (sign == '>')
    return build_value(inside, is_float ? &ARITH_MAXIMUMF : &ARITH_MAXSI, NULL, VALUES(a, b));
  if (sign == '<')
    return build_value(inside, is_float ? &ARITH_MINIMUMF : &ARITH_MINSI, NULL, VALUES(a, b));
  return build_arithmetic(inside, sign, a, b);
}

void linalg_build_short_body(Builder *builder, const OpInfo *info, Region *region, Types operands,
                             const OpInfo *payload, NamedAttrs attrs) {
  Builder inside = enter_body(builder, region, operands);
  Value *output = *vec_last(&inside.block->arguments);
  Values inputs = {inside.block->arguments.items, operands.count - 1};
  if (info == &LINALG_REDUCE)
    inputs = values_join(inside.arena, VALUES(output), inputs);
  build_effect(&inside, &LINALG_YIELD,
               VALUES(build_value_with(&inside, payload, output->type, inputs, attrs)));
}

void linalg_build_body(Builder *builder, const OpInfo *info, Region *region, Types operands,
                       const Attr *cast) {
  Builder inside = enter_body(builder, region, operands);
  Value *output = *vec_last(&inside.block->arguments);
  Structure structure = structure_of(info);
  structure.is_unsigned |= str_is(attr_info_case(&LINALG_TYPE_FN, cast), "cast_unsigned");
  Value *result = build_factor(&inside, structure, 0);
  if (structure.function)
    result = build_value(&inside, structure.function, NULL, VALUES(result));
  if (structure.sign)
    result =
        build_combination(&inside, structure.sign, result, build_factor(&inside, structure, 1));
  if (structure.indices)
    result = build_combination(&inside, structure.pools ? structure.pools : '+', output, result);
  if (structure.pools && structure.is_unsigned && output->type->kind != TYPE_FLOAT)
    rewrite_set_record(&inside, result->op, structure.pools == '>' ? &ARITH_MAXUI : &ARITH_MINUI);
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
  linalg_build_body(builder, info, op->regions[0], operand_types(builder->arena, op), NULL);
  return op;
}

Op *build_linalg_matmul(Builder *builder, Value *a, bool transposes_a, Value *b, bool transposes_b,
                        Value *output) {
  static const char *const LETTERS[2][2] = {{"mnk mk kn mn", "mnk mk nk mn"},
                                            {"mnk km kn mn", "mnk km nk mn"}};
  Op *op = build_linalg(builder, &LINALG_MATMUL, VALUES(a, b), output);
  const Attr *maps[3];
  for (size_t i = 0; i < COUNT_OF(maps); i++)
    maps[i] = attr_map(builder->arena, contraction_map(builder->arena, NULL,
                                                       LETTERS[transposes_a][transposes_b], i));
  if (transposes_a || transposes_b)
    rewrite_set_attr(builder, op, "indexing_maps",
                     attr_array(builder->arena, maps, COUNT_OF(maps)));
  return op;
}

Op *build_linalg_generic(Builder *builder, Values inputs, Value *output,
                         const AffineMap *const *indexing, const bool *is_reduced) {
  Arena *arena = builder->arena;
  Op *op = build_structured(builder, &LINALG_GENERIC, inputs, output);
  size_t rank = indexing ? indexing[0]->dim_count : output->type->rank;
  const Attr *iterators[LIMIT_RANK], **maps = ARENA_ARRAY(arena, const Attr *, op->operand_count);
  for (size_t i = 0; i < op->operand_count; i++)
    maps[i] = attr_map(arena, indexing ? indexing[i] : affine_map_of_dims(arena, rank, NULL, rank));
  for (size_t i = 0; i < rank; i++)
    iterators[i] =
        attr_of_dialect(arena, &LINALG_ITERATOR_TYPE,
                        str_from(is_reduced && is_reduced[i] ? "reduction" : "parallel"));
  rewrite_set_attr(builder, op, "indexing_maps", attr_array(arena, maps, op->operand_count));
  rewrite_set_attr(builder, op, "iterator_types", attr_array(arena, iterators, rank));
  enter_body(builder, op->regions[0], operand_types(arena, op));
  return op;
}

static bool check_attrs(Check *check, const Op *op) {
  const Attr *maps = op_attr(op, "indexing_maps"), *iterators = op_attr(op, "iterator_types");
  const char *indices = structure_of(op->info).indices;
  bool valid = !maps || (maps->kind == ATTR_ARRAY && maps->count == op->operand_count);
  for (size_t i = 0; valid && maps && i < maps->count; i++) {
    valid = maps->items[i]->kind == ATTR_AFFINE_MAP && !maps->items[i]->map->symbol_count;
    size_t loops = op_is(op, &LINALG_GENERIC) ? iterators->count
                   : indices                  ? strcspn(indices, " ")
                                              : 0;
    valid = valid && maps->items[i]->map->dim_count == loops;
  }
  check_that(check, valid,
             "needs an indexing map for each operand, with a dimension for each loop");
  if (op_is(op, &LINALG_GENERIC))
    check_iterator_types(check, &LINALG_ITERATOR_TYPE);
  for (size_t i = 0; i < 2 && takes_strides(op); i++) {
    const char *name = i ? "dilations" : "strides";
    const Attr *list = op_attr(op, name);
    check_that(check,
               !list || (list->type->element->kind == TYPE_INTEGER &&
                         type_element_count(list->type) == (int64_t)window_count(op)),
               "needs '%s' to be %zu integer%s", name, window_count(op), plural(window_count(op)));
  }
  if (!op_has_trait(op, OP_SEGMENTED) && op->info->attrs.count) {
    const Attr *list = op_attr(op, op->info->attrs.items[0].name);
    size_t rank = full_rank(op),
           count = (size_t)__builtin_popcountll(listed_dimensions(list, rank));
    if (op_is(op, &LINALG_TRANSPOSE))
      check_that(check, list->count == rank && count == rank,
                 "needs a permutation of its %zu dimensions", rank);
    check_that(check, list->count == count, "needs different dimensions, each below %zu", rank);
  }
  return !check->failed;
}

// The largest value of a sum of counters, which may be stretched; else DYNAMIC.
static int64_t last_index(const AffineExpr *index, const int64_t *sizes, bool may_stretch) {
  if (index->kind == AFFINE_DIM)
    return sizes[index->value] > 0 ? sizes[index->value] - 1 : DYNAMIC;
  if (may_stretch && index->kind == AFFINE_MULTIPLY && index->right->kind == AFFINE_CONSTANT)
    return dynamic_multiply(last_index(index->left, sizes, false), index->right->value);
  return DYNAMIC;
}

// A sliding window, `i + j`, must end inside its operand.
static void check_windows(Check *check, const Type *type, const AffineMap *map,
                          const int64_t *sizes) {
  for (size_t i = 0; i < map->result_count; i++) {
    const AffineExpr *index = map->results[i];
    if (index->kind != AFFINE_ADD)
      continue;
    int64_t last = dynamic_add(last_index(index->left, sizes, takes_strides(check->op)),
                               last_index(index->right, sizes, takes_strides(check->op)));
    check_that(check, last == DYNAMIC || type->dims[i] == DYNAMIC || last < type->dims[i],
               "reaches outside dimension %zu of %s", i, type->name);
  }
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
  for (size_t i = 0; !check->failed && i < op->operand_count; i++)
    check_windows(check, op_operand_type(op, i), maps[i], sizes);
}

void linalg_verify(Check *check, const Op *op) {
  Structure structure = structure_of(op->info);
  size_t inputs = linalg_input_count(op), wanted = structure.has_zero_points           ? 4
                                                   : structure.sign || structure.pools ? 2
                                                                                       : 1;
  check_that(check, inputs < op->operand_count || (inputs && op_is(op, &LINALG_GENERIC)),
             "needs an output");
  check_that(check,
             op_is(op, &LINALG_GENERIC) || op_is(op, &LINALG_MAP) ||
                 (op_is(op, &LINALG_REDUCE) && inputs * 2 == op->operand_count) ||
                 (inputs == wanted && op->operand_count == wanted + 1),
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
    check_that(check, i < inputs || is_container(type),
               "needs outputs that are tensors or memrefs, not %s", type->name);
  }
  check_that(check, !(kinds & 1u << TYPE_TENSOR) || !(kinds & 1u << TYPE_MEMREF),
             "cannot mix tensors and memrefs");
  if (!check->failed && !(kinds & 1u << TYPE_UNKNOWN) && check_attrs(check, op)) {
    check_loop_sizes(check, op, &scratch);
    check_result_types(check, TYPES_OF(tensors), "its 'outs'");
    check_single_block(check, 0, TYPES_OF(elements));
  }
  arena_free(&scratch);
}
