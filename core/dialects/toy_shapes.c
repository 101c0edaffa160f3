// One shape rule per op. With an unranked operand, a rule says as much as is still certain.
#include "dialects/toy_rules.h"
#include "ir/inference.h"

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
    if (result->is_unranked && type->is_unranked && type != result) {
      result = toy_generic_type(inference->context); // either may be the scalar
    } else if (is_scalar(result) || (result->is_unranked && !is_scalar(type))) {
      result = type;
    } else if (!is_scalar(type) && !type->is_unranked &&
               !inference_equate_shapes(inference, result, type)) {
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
  if (input->is_unranked || !type_is_static(result))
    return result;
  Shape known = type_shape(input);
  bool has_names = false;
  for (size_t i = 0; i < known.rank; i++) {
    known.dims[i] = inference_size(inference, known.dims[i]);
    if (known.dims[i] == SIZE_FREE)
      return result;
    has_names |= known.dims[i] == SIZE_NAMED;
  }
  if (has_names) {
    text_printf(inference->error, "cannot reshape %s to %s for all sizes", input->name,
                result->name);
    return NULL;
  }
  long long have = shape_element_count(known), need = type_element_count(result);
  if (have == need || have == 1)
    return result;
  text_printf(inference->error,
              "cannot reshape %s to %s: it has %lld elements, and %lld are needed", input->name,
              result->name, have, need);
  return NULL;
}

const Type *toy_infer_cast(Inference *inference) {
  const Type *input = inference->operands.items[0], *result = op_result(inference->op)->type;
  if (type_is_compatible(input, result) || inference_equate_shapes(inference, input, result))
    return input;
  text_printf(inference->error, "expected %s, but this is %s", result->name, input->name);
  return NULL;
}

const Type *toy_infer_matmul(Inference *inference) {
  const Type *a = inference_operand_of_rank(inference, 0, 2);
  const Type *b = inference_operand_of_rank(inference, 1, 2);
  if ((!a->is_unranked && a->rank != 2) || (!b->is_unranked && b->rank != 2)) {
    text_printf(inference->error, "matmul needs two matrices (rank 2), but has %s and %s", a->name,
                b->name);
    return NULL;
  }
  if (a->is_unranked || b->is_unranked)
    return a->is_unranked ? a : b;
  if (inference_equate(inference, a->dims[1], b->dims[0]))
    return type_shaped(inference->context, TYPE_TENSOR, SHAPE(a->dims[0], b->dims[1]), a->element);
  text_printf(inference->error,
              "matmul cannot multiply %s by %s: the inner dimensions, %lld and %lld, differ",
              a->name, b->name, (long long)a->dims[1], (long long)b->dims[0]);
  return NULL;
}

int64_t toy_reduced_axis(const Op *op, size_t rank) {
  int64_t axis = op_integer_attr(op, "axis", 0);
  return !op_attr(op, "axis") ? -1 : axis < 0 ? axis + (int64_t)rank : axis;
}

const Type *toy_infer_reduction(Inference *inference) {
  const Op *op = inference->op;
  const Type *input = inference->operands.items[0];
  if (!op_attr(op, "axis"))
    return type_shaped(inference->context, TYPE_TENSOR, (Shape){0}, input->element);
  if (input->is_unranked)
    return input;
  int64_t axis = toy_reduced_axis(op, input->rank);
  if (axis < 0 || axis >= (int64_t)input->rank) {
    text_printf(inference->error, "%s has no axis %lld", input->name,
                (long long)op_integer_attr(op, "axis", 0));
    if (input->rank)
      text_printf(inference->error, ": they go from 0 to %zu, or from -%zu to -1", input->rank - 1,
                  input->rank);
    return NULL;
  }
  Shape shape = type_shape(input);
  shape.dims[axis] = 1;
  return type_shaped(inference->context, TYPE_TENSOR, shape, input->element);
}

// Changes `size` to what it and the other stretch to. A free size demands nothing: it may be 1.
static bool stretch_together(Inference *inference, int64_t *size, int64_t other) {
  int64_t ours = inference_size(inference, *size), theirs = inference_size(inference, other);
  if (*size == other || theirs == 1)
    return true;
  if (ours == 1 || ours == SIZE_FREE) {
    *size = ours == theirs ? SIZE_FREE : other;
    return true;
  }
  return theirs == SIZE_FREE || inference_equate(inference, other, *size);
}

const Type *toy_infer_broadcast(Inference *inference) {
  const Type *input = inference->operands.items[0], *like = inference->operands.items[1];
  if (input->is_unranked || like->is_unranked)
    return toy_generic_type(inference->context);
  const Type *longer = input->rank > like->rank ? input : like,
             *other = longer == like ? input : like;
  Shape shape = type_shape(longer);
  for (size_t i = 0; i < other->rank; i++) {
    int64_t *size = &shape.dims[shape.rank - other->rank + i];
    if (!stretch_together(inference, size, other->dims[i])) {
      text_printf(inference->error,
                  "cannot broadcast %s to %s: counted from the last, each size must be the "
                  "other's, or 1",
                  input->name, like->name);
      return NULL;
    }
  }
  return type_shaped(inference->context, TYPE_TENSOR, shape, input->element);
}

const Type *toy_infer_grad(Inference *inference) {
  const Type *scalar = inference->operands.items[0];
  if (scalar->is_unranked || is_scalar(scalar))
    return inference->operands.items[1];
  text_printf(inference->error,
              "grad needs a function that gives a scalar, but this one gives %s; use sum or mean",
              scalar->name);
  return NULL;
}

const Type *toy_infer_struct_make(Inference *inference) {
  return type_struct(inference->context, &TOY_STRUCT_TYPE, inference->operands);
}

const Type *toy_infer_struct_access(Inference *inference) {
  return inference->operands.items[0]->members.items[op_integer_attr(inference->op, "index", 0)];
}
