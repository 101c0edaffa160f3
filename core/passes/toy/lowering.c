#include "passes/toy/lowering.h"

#include "dialects/toy.h"
#include "ir/inference.h"

bool reject_bad_shapes(Conversion *conversion, Op *op) {
  if (!op->info->infer || op_is(op, &TOY_CAST))
    return false;
  Builder *builder = &conversion->builder;
  Types operands = values_types(builder->arena, op_operands_from(builder->arena, op, 0));
  bool is_known = type_is_static(op_result(op)->type);
  VEC_EACH (type, &operands)
    is_known &= type_is_static(*type);
  if (!is_known)
    return conversion_fail(conversion, op,
                           "its shapes are not known; run inline and toy-shape-inference first");
  conversion->failed |=
      infer_result_type(builder->context, op, operands, conversion->diagnostics)->kind ==
      TYPE_UNKNOWN;
  return false;
}

bool function_is_generic(const Op *function) {
  VEC_EACH (type, &function_type(function)->members)
    if (type_is_toy_struct(*type) || ((*type)->kind == TYPE_TENSOR && (*type)->is_unranked))
      return true;
  return false;
}

bool drop_generic_functions(PassRun *run) {
  Builder builder = builder_new(run->module);
  EACH_OP (op, op_body(run->module->root)) {
    if (op_is(op, &TOY_FUNC) && function_is_generic(op) && !symbol_is_private(op)) {
      rewrite_under(&builder, "hide-generic-function", op);
      symbol_set_private(&builder, op, true);
    }
  }
  return SYMBOL_DCE.run(run);
}
