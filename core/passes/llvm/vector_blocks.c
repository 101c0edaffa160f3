// The vector dialect's ops on whole blocks of lanes. Each is shuffles of the flat vectors.
#include "dialects/arith.h"
#include "dialects/vector.h"
#include "passes/llvm/to_llvm.h"

// The lane of `whole` that a lane of a slice of it is.
static int64_t lane_in_whole(const Op *op, const Type *whole, const Type *part, int64_t lane) {
  int64_t found = 0;
  for (size_t i = 0, skipped = whole->rank - part->rank; i < whole->rank; i++)
    found = found * whole->dims[i] + vector_list_entry(op, "offsets", i, 0) +
            (i < skipped ? 0 : lane_index(part, lane, i - skipped));
  return found;
}

static bool lower_extract_slice(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  int64_t lanes = type_element_count(op_result(op)->type), *mask = new_lane_list(builder, lanes);
  for (int64_t lane = 0; lane < lanes; lane++)
    mask[lane] = lane_in_whole(op, op_operand_type(op, 0), op_result(op)->type, lane);
  Value *whole = conversion_operand(conversion, op, 0);
  return replace_by_value(conversion, op, build_shuffle(builder, whole, whole, mask, lanes));
}

static bool lower_insert_slice(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  const Type *part = op_operand_type(op, 0), *whole = op_operand_type(op, 1);
  int64_t lanes = type_element_count(whole), *mask = new_lane_list(builder, lanes);
  for (int64_t lane = 0; lane < lanes; lane++)
    mask[lane] = lane;
  for (int64_t lane = 0; lane < type_element_count(part); lane++)
    mask[lane_in_whole(op, whole, part, lane)] = lanes + lane;
  Value *wide = build_lanes(builder, conversion_operand(conversion, op, 0), 0, lanes);
  return replace_by_value(
      conversion, op,
      build_shuffle(builder, conversion_operand(conversion, op, 1), wide, mask, lanes));
}

static bool lower_from_elements(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  Value *vector = build_llvm_poison(builder, conversion_type(conversion, op_result(op)->type));
  for (size_t i = 0; i < op->operand_count; i++)
    vector = build_with_lane(builder, vector, conversion_operand(conversion, op, i), (int64_t)i);
  return replace_by_value(conversion, op, vector);
}

static bool lower_step(Conversion *conversion, Op *op) {
  const Type *type = op_result(op)->type;
  return replace_by_value(conversion, op, build_lane_indices(&conversion->builder, type, 0));
}

// A contraction or reduction. All lanes of the result take each step together.
typedef struct {
  Conversion *conversion;
  const Op *op;
  Shape sizes;
  const AffineMap *maps[3], *result_map;
  const Type *result; // flat, even for a number
} Loops;

// The counters of the loops: those of the result's lane, and for the others those of the step.
static void find_counters(const Loops *self, int64_t lane, int64_t step, int64_t *counters) {
  size_t kept = 0;
  for (size_t i = self->result_map->result_count; i--;) {
    size_t loop = (size_t)self->result_map->results[i]->value;
    counters[loop] = lane % self->sizes.dims[loop];
    lane /= self->sizes.dims[loop];
    kept |= (size_t)1 << loop;
  }
  for (size_t loop = self->sizes.rank; loop--;) {
    if (kept >> loop & 1)
      continue;
    counters[loop] = step % self->sizes.dims[loop];
    step /= self->sizes.dims[loop];
  }
}

// What an operand gives to each lane of the result in one step.
static Value *lanes_for_step(const Loops *self, size_t operand, int64_t step) {
  Builder *builder = &self->conversion->builder;
  const AffineMap *map = self->maps[operand];
  int64_t lanes = self->result->dims[0], *mask = new_lane_list(builder, lanes),
          counters[LIMIT_RANK];
  for (int64_t lane = 0; lane < lanes; lane++) {
    find_counters(self, lane, step, counters);
    for (size_t i = 0; i < map->result_count; i++)
      mask[lane] =
          mask[lane] * self->sizes.dims[map->results[i]->value] + counters[map->results[i]->value];
  }
  Value *flat = conversion_operand(self->conversion, self->op, operand);
  Value *picked = build_shuffle(builder, flat, flat, mask, lanes);
  return picked->type == self->result
             ? picked
             : build_value(builder,
                           self->result->element->kind == TYPE_FLOAT ? &LLVM_FPEXT : &LLVM_SEXT,
                           self->result, VALUES(picked));
}

static bool can_widen(const Type *from, const Type *to) {
  return from == to || (from->kind == to->kind && from->width < to->width);
}

static bool lower_loops(Conversion *conversion, Op *op) {
  enum { MOST_STEPS = 1 << 12 };
  Builder *builder = &conversion->builder;
  size_t last = op->operand_count - 1;
  Value *start = conversion_operand(conversion, op, last);
  bool is_number = start->type->kind != TYPE_VECTOR;
  start = is_number ? build_splat(builder, start, 1) : start;
  Loops self = {conversion, op, .result = start->type};
  vector_loops(builder->arena, op, &self.sizes, self.maps);
  self.result_map = self.maps[last];
  const Type *element = self.result->element;
  const OpInfo *combine = combining_op(op, element);
  int64_t steps = shape_element_count(self.sizes) / self.result->dims[0];
  for (size_t i = 0; i < last; i++)
    combine = can_widen(conversion_type(conversion, op_operand_type(op, i)->element), element)
                  ? combine
                  : NULL;
  if (!combine || steps > MOST_STEPS)
    return conversion_fail(conversion, op,
                           combine ? "it combines more than 4,096 lanes into one"
                                   : "its kind or its operands do not suit its result");
  // MLIR's own lowering starts from the accumulator, except that it adds that to a matrix last.
  bool starts_first = is_number || last == 1;
  Value *total = starts_first ? start : NULL;
  for (int64_t step = 0; step < steps; step++) {
    Value *term = lanes_for_step(&self, 0, step);
    if (last == 2)
      term = build_value(builder, element->kind == TYPE_FLOAT ? &LLVM_FMUL : &LLVM_MUL, NULL,
                         VALUES(term, lanes_for_step(&self, 1, step)));
    total = total ? build_value(builder, combine, NULL, VALUES(total, term)) : term;
  }
  total = starts_first ? total : build_value(builder, combine, NULL, VALUES(total, start));
  return replace_by_value(conversion, op, is_number ? build_lane(builder, total, 0) : total);
}

const Pattern LLVM_VECTOR_BLOCK_PATTERNS[] = {
    {"lower-strided-slice", &VECTOR_EXTRACT_STRIDED_SLICE, lower_extract_slice, NULL},
    {"lower-strided-slice", &VECTOR_INSERT_STRIDED_SLICE, lower_insert_slice, NULL},
    {"convert-in-place", &VECTOR_BITCAST, convert_in_place, &LLVM_BITCAST},
    {"lower-from-elements", &VECTOR_FROM_ELEMENTS, lower_from_elements, NULL},
    {"lower-step", &VECTOR_STEP, lower_step, NULL},
    {"lower-contraction", &VECTOR_CONTRACT, lower_loops, NULL},
    {"lower-contraction", &VECTOR_MULTI_REDUCTION, lower_loops, NULL},
    {0},
};
