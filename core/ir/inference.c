#include "ir/inference.h"

const Type *type_refine(const Type *declared, const Type *inferred) {
  return inferred->is_unranked && !declared->is_unranked ? declared : inferred;
}

int64_t inference_size(Inference *self, int64_t dimension) {
  return self->solver ? self->solver->size(self->solver, dimension) : dimension;
}

bool inference_equate(Inference *self, int64_t a, int64_t b) {
  return a == b || (self->solver && self->solver->equate(self->solver, a, b));
}

bool inference_equate_shapes(Inference *self, const Type *a, const Type *b) {
  bool are_equal = a->rank == b->rank && a->element == b->element;
  for (size_t i = 0; are_equal && i < a->rank; i++)
    are_equal = inference_equate(self, a->dims[i], b->dims[i]);
  return a == b || (are_equal && self->solver);
}

const Type *inference_operand_of_rank(Inference *self, size_t index, size_t rank) {
  const Type *type = self->operands.items[index];
  return self->solver && type->is_unranked ? self->solver->give_rank(self->solver, type, rank)
                                           : type;
}

const Type *infer_result_type(Context *context, const Op *op, Types operands,
                              Diagnostics *diagnostics) {
  const Type *declared = op_result(op)->type;
  VEC_EACH (type, &operands) {
    if ((*type)->kind == TYPE_UNKNOWN) // a declared shape holds whatever its value was
      return type_is_static(declared) ? declared : *type;
    if (type_is_shaped(*type) && !(*type)->is_unranked && !type_is_static(*type))
      return declared;
  }
  Text error = {0};
  const Type *result = op->info->infer(&(Inference){context, op, operands, &error, NULL});
  if (!result)
    diagnostics_add(diagnostics, CODE_SHAPE, op->range, "%s", text_string(&error));
  else if (type_is_static(result) && type_element_count(result) > LIMIT_ELEMENTS)
    diagnostics_add(diagnostics, CODE_TOO_LARGE, op->range,
                    "the result, %s, is past the limit of 2^31 elements", result->name);
  else if (!type_is_compatible(result, declared))
    diagnostics_add(diagnostics, CODE_SHAPE, op->range, "'%s' gives %s here, but is declared as %s",
                    op->info->name, result->name, declared->name);
  else
    return type_refine(declared, result);
  text_free(&error);
  return type_unknown(context);
}
