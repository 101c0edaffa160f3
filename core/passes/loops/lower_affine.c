#include "dialects/affine.h"
#include "dialects/arith.h"
#include "dialects/loop_like.h"
#include "dialects/memref.h"
#include "dialects/scf.h"
#include "dialects/vector.h"
#include "ir/conversion.h"
#include "passes/loops/affine_expand.h"
#include "passes/pass.h"

#include <math.h>

static Values expand(Builder *builder, const Op *op, const char *name, size_t first_operand) {
  const AffineMap *map = op_attr(op, name)->map;
  return expand_affine_map(
      builder, map, op_operands(builder->arena, op, first_operand, affine_map_input_count(map)));
}

static Value *reduce(Builder *builder, const OpInfo *info, Values values) {
  Value *result = values.items[0];
  for (size_t i = 1; i < values.count; i++)
    result = build_folded(builder, info, NULL, VALUES(result, values.items[i]));
  return result;
}

// The pattern's `to` takes the same operands and attributes, but indices in place of the map.
static bool lower_access(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  size_t first = affine_memref_position(op) + 1;
  Values operands = values_join(builder->arena, op_operands(builder->arena, op, 0, first),
                                expand(builder, op, "map", first));
  NamedAttrs attrs = op_is(op, &AFFINE_PREFETCH)
                         ? named_attrs_with(builder->arena, op->attrs, "map", NULL)
                         : (NamedAttrs){0};
  const Type *type = op->result_count ? op_result(op)->type : NULL;
  Op *access = build_op(builder, conversion->pattern->to,
                        (OpParts){operands, {&type, op->result_count}, attrs, NULL});
  conversion_replace(conversion, op, (Values){&access->results, op->result_count});
  return true;
}

static bool lower_application(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  Value *result = reduce(builder, conversion->pattern->to, expand(builder, op, "map", 0));
  return replace_by_value(conversion, op, result);
}

// The new op takes over the old one's regions.
static bool replace_with(Conversion *conversion, Op *op, const OpInfo *info, Values operands,
                         NamedAttrs attrs) {
  Builder *builder = &conversion->builder;
  Types results = values_types(builder->arena, op_results(builder->arena, op));
  Op *lowered = build_op(builder, info, (OpParts){operands, results, attrs, NULL});
  for (size_t i = 0; i < op->region_count; i++) {
    rewrite_take_blocks(builder, lowered->regions[i], op->regions[i], NULL);
    if (lowered->regions[i]->first && op_is(lowered->regions[i]->first->last, &AFFINE_YIELD))
      rewrite_set_record(builder, lowered->regions[i]->first->last, info->terminator);
  }
  conversion_replace(conversion, op, op_results(builder->arena, lowered));
  return true;
}

static bool lower_for(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  Value *lower = reduce(builder, &ARITH_MAXSI, expand(builder, op, "lowerBoundMap", 0));
  Value *upper =
      reduce(builder, &ARITH_MINSI, expand(builder, op, "upperBoundMap", op_segment(op, 1).first));
  Value *step = build_index(builder, op_integer_attr(op, "step", 1));
  return replace_with(conversion, op, &SCF_FOR,
                      values_join(builder->arena, VALUES(lower, upper, step),
                                  loop_initial_values(builder->arena, op)),
                      (NamedAttrs){0});
}

typedef struct {
  const char *name;
  const OpInfo *combine;
  double real;     // what it starts from
  int64_t integer; // likewise; an extreme stands for that of the type
} Reduction;

static const Reduction *find_reduction(Str name, const Type *type) {
  static const Reduction ALL[] = {
      {"addf", &ARITH_ADDF, 0, 0},
      {"mulf", &ARITH_MULF, 1, 0},
      {"maximumf", &ARITH_MAXIMUMF, -INFINITY, 0},
      {"minimumf", &ARITH_MINIMUMF, INFINITY, 0},
      {"maxnumf", &ARITH_MAXNUMF, NAN, 0},
      {"minnumf", &ARITH_MINNUMF, NAN, 0},
      {"addi", &ARITH_ADDI, 0, 0},
      {"muli", &ARITH_MULI, 0, 1},
      {"maxs", &ARITH_MAXSI, 0, INT64_MIN},
      {"mins", &ARITH_MINSI, 0, INT64_MAX},
      {"maxu", &ARITH_MAXUI, 0, 0},
      {"minu", &ARITH_MINUI, 0, -1},
      {"andi", &ARITH_ANDI, 0, -1},
      {"ori", &ARITH_ORI, 0, 0},
      {"xori", &ARITH_XORI, 0, 0},
  };
  for (size_t i = 0; i < COUNT_OF(ALL); i++)
    if (str_is(name, ALL[i].name) && number_holds(type_scalar(type)) &&
        constraint_holds(ALL[i].combine->results.items[0].constraint, type))
      return &ALL[i];
  return NULL;
}

static Value *build_start(Builder *builder, const Reduction *reduction, const Type *type) {
  if (type_scalar(type)->kind == TYPE_FLOAT)
    return build_float(builder, type, reduction->real);
  bool is_extreme = reduction->integer == INT64_MIN || reduction->integer == INT64_MAX;
  return build_integer(builder, type,
                       reduction->integer >> (is_extreme ? 64 - type_scalar(type)->width : 0));
}

// Plain loops carry the totals.
static bool lower_reductions(Conversion *conversion, Op *op, Bounds bounds) {
  Builder *builder = &conversion->builder;
  const Reduction **reductions = ARENA_ARRAY(builder->arena, const Reduction *, op->result_count);
  Value **totals = ARENA_ARRAY(builder->arena, Value *, op->result_count);
  for (size_t i = 0; i < op->result_count; i++) {
    reductions[i] = find_reduction(affine_reduction(op, i), op->results[i].type);
    if (!reductions[i])
      return conversion_fail(conversion, op, "'%.*s' cannot reduce %s",
                             STR_ARG(affine_reduction(op, i)), op->results[i].type->name);
    totals[i] = build_start(builder, reductions[i], op->results[i].type);
  }
  ForNest nest = enter_for_nest(builder, bounds, (Values){totals, op->result_count});
  Values terms = build_clone_body(builder, op_body(op), nest.counters);
  for (size_t i = 0; i < op->result_count; i++)
    totals[i] = build_value(builder, reductions[i]->combine, NULL,
                            VALUES(nest.carried.items[i], terms.items[i]));
  build_effect(builder, &SCF_YIELD, (Values){totals, op->result_count});
  rewrite_replace(builder, op, nest.results);
  return true;
}

static Values reduce_groups(Builder *builder, const OpInfo *info, Values values,
                            const Attr *sizes) {
  ValueList results = {0};
  for (size_t next = 0; next < values.count;) {
    Values group = {values.items + next, (size_t)attr_element(sizes, results.count).integer};
    Value *result = reduce(builder, info, group);
    arena_push(builder->arena, &results, result);
    next += group.count;
  }
  return VALUES_OF(results);
}

static bool lower_parallel(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  Values lower = expand(builder, op, "lowerBoundsMap", 0);
  Values upper = expand(builder, op, "upperBoundsMap",
                        affine_map_input_count(op_attr(op, "lowerBoundsMap")->map));
  lower = reduce_groups(builder, &ARITH_MAXSI, lower, op_attr(op, "lowerBoundsGroups"));
  upper = reduce_groups(builder, &ARITH_MINSI, upper, op_attr(op, "upperBoundsGroups"));
  Values operands = values_join(builder->arena, lower, upper);
  const Attr *steps = op_attr(op, "steps");
  for (size_t i = 0; i < steps->count; i++)
    operands = values_join(builder->arena, operands,
                           VALUES(build_index(builder, steps->items[i]->number.integer)));
  int64_t count = (int64_t)steps->count;
  if (op->result_count)
    return lower_reductions(conversion, op,
                            (Bounds){lower, upper, {operands.items + 2 * count, steps->count}});
  return replace_with(conversion, op, &SCF_PARALLEL, operands,
                      NAMED(SEGMENTS(builder, count, count, count, 0)));
}

static bool lower_if(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  Values terms = expand(builder, op, "condition", 0);
  Value *zero = build_index(builder, 0);
  ValueList tests = {0};
  for (size_t i = 0; i < terms.count; i++) {
    Predicate predicate = op_attr(op, "condition")->map->is_equality[i] ? CMP_EQ : CMP_SGE;
    arena_push(builder->arena, &tests, build_comparison(builder, predicate, terms.items[i], zero));
  }
  if (!tests.count)
    arena_push(builder->arena, &tests, build_comparison(builder, CMP_EQ, zero, zero));
  return replace_with(conversion, op, &SCF_IF,
                      VALUES(reduce(builder, &ARITH_ANDI, VALUES_OF(tests))), (NamedAttrs){0});
}

static const Pattern PATTERNS[] = {
    {"lower-load", &AFFINE_LOAD, lower_access, &MEMREF_LOAD},
    {"lower-store", &AFFINE_STORE, lower_access, &MEMREF_STORE},
    {"lower-load", &AFFINE_VECTOR_LOAD, lower_access, &VECTOR_LOAD},
    {"lower-store", &AFFINE_VECTOR_STORE, lower_access, &VECTOR_STORE},
    {"lower-prefetch", &AFFINE_PREFETCH, lower_access, &MEMREF_PREFETCH},
    {"lower-for", &AFFINE_FOR, lower_for, NULL},
    {"lower-parallel", &AFFINE_PARALLEL, lower_parallel, NULL},
    {"lower-if", &AFFINE_IF, lower_if, NULL},
    {"lower-application", &AFFINE_APPLY, lower_application, NULL},
    {"lower-application", &AFFINE_MIN, lower_application, &ARITH_MINSI},
    {"lower-application", &AFFINE_MAX, lower_application, &ARITH_MAXSI},
    {0},
};

static bool is_affine(Conversion *conversion, const Op *op) {
  (void)conversion;
  return op_in_dialect(op, "affine");
}

static bool lower_affine(PassRun *run) {
  ConversionTarget target = {run->pass->name, is_affine,
                             .pattern_sets = (const Pattern *const[]){PATTERNS, NULL}};
  return conversion_apply(run->module, &target, NULL, run->diagnostics);
}

const Pass LOWER_AFFINE = {
    .name = "lower-affine",
    .summary = "Lowers affine loops to scf, affine accesses to memref, and their maps to arith.",
    .run = lower_affine,
};
