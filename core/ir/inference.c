#include "ir/inference.h"

const Type *type_refine(const Type *declared, const Type *inferred) {
  return inferred->is_unranked && !declared->is_unranked ? declared : inferred;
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
  const Type *result = op->info->infer(&(Inference){context, op, operands, &error});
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
