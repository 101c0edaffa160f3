// One shape rule per op. With an unranked operand, a rule says as much as is still certain.
#include "dialects/toy_rules.h"

static const Type *type_of_constant(Context *context, const Attr *value) {
  if (value->kind != ATTR_ARRAY)
    return value->type;
  TypeList members = {0};
  for (size_t i = 0; i < value->count; i++) {
    const Type *member = type_of_constant(context, value->items[i]);
    vec_push(&members, member);
  }
  const Type *type = type_struct(context, &TOY_STRUCT_TYPE, TYPES_OF(members));
  vec_free(&members);
  return type;
}

const Type *toy_infer_constant(Inference *inference) {
  return type_of_constant(inference->context, op_attr(inference->op, "value"));
}

static bool is_scalar(const Type *type) {
  return !type->is_unranked && type->rank == 0;
}

const Type *toy_infer_elementwise(Inference *inference) {
  const Op *op = inference->op;
  if (toy_is_integer_op(op))
    return op_result(op)->type;
  const Type *result = inference->operands.items[0];
  VEC_EACH (each, &inference->operands) {
    const Type *type = *each;
    if (is_scalar(result) || (result->is_unranked && !is_scalar(type))) {
      result = type;
    } else if (type != result && !is_scalar(type) && !type->is_unranked) {
      text_printf(
          inference->error, "cannot %s %s and %s: the shapes must be equal, or one a scalar",
          op->info->data ? (const char *)op->info->data : "combine", result->name, type->name);
      return NULL;
    }
  }
  return result;
}

const Type *toy_infer_transpose(Inference *inference) {
  const Type *input = inference->operands.items[0];
  if (input->is_unranked)
    return input;
  Shape shape = {.rank = input->rank};
  for (size_t i = 0; i < shape.rank; i++)
    shape.dims[i] = input->dims[shape.rank - 1 - i];
  return type_shaped(inference->context, TYPE_TENSOR, shape, input->element);
}

const Type *toy_infer_reshape(Inference *inference) {
  const Type *input = inference->operands.items[0], *result = op_result(inference->op)->type;
  long long have = type_element_count(input), need = type_element_count(result);
  if (input->is_unranked || !type_is_static(result) || have == need || have == 1)
    return result;
  text_printf(inference->error,
              "cannot reshape %s to %s: it has %lld elements, and %lld are needed", input->name,
              result->name, have, need);
  return NULL;
}

const Type *toy_infer_cast(Inference *inference) {
  const Type *input = inference->operands.items[0], *result = op_result(inference->op)->type;
  if (type_is_compatible(input, result))
    return input;
  text_printf(inference->error, "expected %s, but this is %s", result->name, input->name);
  return NULL;
}

const Type *toy_infer_matmul(Inference *inference) {
  const Type *a = inference->operands.items[0], *b = inference->operands.items[1];
  if ((!a->is_unranked && a->rank != 2) || (!b->is_unranked && b->rank != 2)) {
    text_printf(inference->error, "matmul needs two matrices (rank 2), but has %s and %s", a->name,
                b->name);
    return NULL;
  }
  if (a->is_unranked || b->is_unranked)
    return a->is_unranked ? a : b;
  if (a->dims[1] == b->dims[0])
    return type_shaped(inference->context, TYPE_TENSOR, SHAPE(a->dims[0], b->dims[1]), a->element);
  text_printf(inference->error,
              "matmul cannot multiply %s by %s: the inner dimensions, %lld and %lld, differ",
              a->name, b->name, (long long)a->dims[1], (long long)b->dims[0]);
  return NULL;
}

const Type *toy_infer_struct_access(Inference *inference) {
  return inference->operands.items[0]->members.items[op_integer_attr(inference->op, "index", 0)];
}
