#include "ir/text/uncovered.h"

#include "ir/attr_info.h"
#include "ir/inference.h"
#include "ir/verifier.h"

// A dialect's ops may take those of its types that we have no record of.
static bool is_beyond(const Op *op, ValueFields fields, const Type *type) {
  const Type *scalar = type_scalar(type);
  if (scalar->kind != TYPE_OPAQUE)
    return false;
  if (type_is_scalable_vector(type))
    return !op->region_count && !op_has_trait(op, OP_TERMINATOR | OP_CALL);
  if (!str_equal(type_dialect(scalar), op_info_dialect(op->info)))
    return false;
  VEC_EACH (field, &fields)
    if (constraint_holds(field->constraint, type))
      return false;
  return true;
}

static bool has_uncovered_type(const Op *op) {
  for (size_t i = 0; i < op->operand_count; i++)
    if (is_beyond(op, op->info->operands, op_operand_type(op, i)))
      return true;
  for (size_t i = 0; i < op->result_count; i++)
    if (is_beyond(op, op->info->results, op->results[i].type))
      return true;
  return false;
}

// An attribute can be spelled in ways that we only keep as text, such as `#arith<fastmath<fast>>`.
static bool has_uncovered_attr(const Op *op) {
  VEC_EACH (attr, &op->attrs) {
    bool is_odd_name = attr->value->kind == ATTR_SYMBOL && !attr->value->string.length;
    for (size_t i = 0;
         (attr->value->kind == ATTR_OPAQUE || is_odd_name) && i < op->info->attrs.count; i++) {
      const AttrField *field = &op->info->attrs.items[i];
      if (strcmp(field->name, attr->name) == 0 &&
          (is_odd_name || !attr_info_accepts(field->info, attr->value)))
        return true;
    }
  }
  return false;
}

static bool is_of_complete_dialect(const Context *context, const Op *op) {
  VEC_EACH (dialect, &context->registry->dialects)
    if (str_is(op_info_dialect(op->info), (*dialect)->name))
      return (*dialect)->is_complete && (*dialect)->origin == DIALECT_BUILT_IN;
  return false;
}

const char *op_foreign_fault(Context *context, Arena *arena, Op *op) {
  Diagnostics errors = {0};
  if (verify_as(context, op, op->info, &errors) && op->info->infer)
    infer_result_type(context, op,
                      values_types(&errors.arena, op_operands_from(&errors.arena, op, 0)), &errors);
  const char *fault =
      errors.list.count ? arena_string(arena, str_from(errors.list.items[0]->message)) : NULL;
  diagnostics_free(&errors);
  return fault;
}

bool op_is_uncovered(Context *context, Op *op) {
  return (op->info->is_variant && op->info->is_variant(op)) ||
         ((has_uncovered_type(op) || has_uncovered_attr(op)) &&
          !is_of_complete_dialect(context, op));
}
