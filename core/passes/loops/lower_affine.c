#include "dialects/affine.h"
#include "dialects/arith.h"
#include "dialects/loop_like.h"
#include "dialects/memref.h"
#include "dialects/scf.h"
#include "ir/conversion.h"
#include "passes/loops/affine_expand.h"
#include "passes/pass.h"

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

static bool lower_load(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  Value *element = build_load(builder, affine_memref(op), expand(builder, op, "map", 1));
  conversion_replace(conversion, op, VALUES(element));
  return true;
}

static bool lower_store(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  build_store(builder, op_operand(op, 0), affine_memref(op), expand(builder, op, "map", 2));
  conversion_replace(conversion, op, NO_VALUES);
  return true;
}

static bool lower_application(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  Value *result = reduce(builder, conversion->pattern->to, expand(builder, op, "map", 0));
  conversion_replace(conversion, op, VALUES(result));
  return true;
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

static bool lower_parallel(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  Values lower = expand(builder, op, "lowerBoundsMap", 0);
  Values upper = expand(builder, op, "upperBoundsMap",
                        affine_map_input_count(op_attr(op, "lowerBoundsMap")->map));
  Values operands = values_join(builder->arena, lower, upper);
  const Attr *steps = op_attr(op, "steps");
  for (size_t i = 0; i < steps->count; i++)
    operands = values_join(builder->arena, operands,
                           VALUES(build_index(builder, steps->items[i]->number.integer)));
  int64_t count = (int64_t)steps->count;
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
    {"lower-load", &AFFINE_LOAD, lower_load, NULL},
    {"lower-store", &AFFINE_STORE, lower_store, NULL},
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
