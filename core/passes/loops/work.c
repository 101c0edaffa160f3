#include "passes/loops/work.h"

#include "dialects/affine.h"
#include "dialects/linalg.h"
#include "dialects/scf.h"

int64_t work_add(int64_t a, int64_t b) {
  int64_t sum;
  return __builtin_add_overflow(a, b, &sum) ? UNKNOWN_WORK : sum;
}

int64_t work_multiply(int64_t a, int64_t b) {
  int64_t product;
  return __builtin_mul_overflow(a, b, &product) ? UNKNOWN_WORK : product;
}

static int64_t count_steps(int64_t lower, int64_t upper, int64_t step) {
  int64_t length;
  if (step <= 0 || __builtin_sub_overflow(upper, lower, &length))
    return UNKNOWN_WORK;
  return length > 0 ? (length - 1) / step + 1 : 0;
}

static int64_t structured_iterations(const Op *op) {
  int64_t most = 1;
  for (size_t i = 0; i < op->operand_count; i++) {
    const Type *type = op_operand_type(op, i);
    if (type_is_shaped(type))
      most = MAX(most, type_is_static(type) ? type_element_count(type) : UNKNOWN_WORK);
  }
  Arena scratch = {0};
  const AffineMap *const *maps = linalg_indexing_maps(&scratch, op);
  int64_t *sizes = ARENA_ARRAY(&scratch, int64_t, maps[0]->dim_count), count = 1;
  for (size_t i = 0; i < op->operand_count; i++)
    for (size_t j = 0; j < maps[i]->result_count; j++)
      if (maps[i]->results[j]->kind == AFFINE_DIM)
        sizes[maps[i]->results[j]->value] = op_operand_type(op, i)->dims[j];
  for (size_t loop = 0; most != UNKNOWN_WORK && loop < maps[0]->dim_count; loop++)
    count = work_multiply(count, sizes[loop]);
  arena_free(&scratch);
  return MAX(count, most);
}

int64_t op_repetitions(const Op *op) {
  int64_t lower, upper, step;
  if (op_is(op, &AFFINE_FOR) && affine_map_is_constant(op_attr(op, "lowerBoundMap")->map, &lower) &&
      affine_map_is_constant(op_attr(op, "upperBoundMap")->map, &upper))
    return count_steps(lower, upper, op_integer_attr(op, "step", 1));
  if ((op_is(op, &SCF_FOR) || (op_is(op, &SCF_PARALLEL) && op->operand_count == 3)) &&
      value_is_integer(op_operand(op, 0), &lower) && value_is_integer(op_operand(op, 1), &upper) &&
      value_is_integer(op_operand(op, 2), &step))
    return count_steps(lower, upper, step);
  if (op_has_trait(op, OP_STRUCTURED))
    return structured_iterations(op);
  bool runs_once = !op->region_count || op_is(op, &SCF_IF) || op_is(op, &AFFINE_IF) ||
                   (op_has_trait(op, OP_FUNCTION) && op->regions[0]->first == op->regions[0]->last);
  return runs_once ? 1 : UNKNOWN_WORK;
}

int64_t op_work(const Op *op) {
  int64_t inside = 0;
  for (size_t i = 0; i < op->region_count; i++)
    EACH_BLOCK (block, op->regions[i])
      EACH_OP (inner, block)
        inside = work_add(inside, op_work(inner));
  return work_add(work_multiply(inside, op_repetitions(op)), 1);
}
