#include "dialects/tensor_values.h"

Number number_arithmetic(const Type *type, char sign, Number a, Number b) {
  if (type->kind == TYPE_FLOAT)
    return number_fit(type, (Number){.real = sign == '+'   ? a.real + b.real
                                             : sign == '-' ? a.real - b.real
                                             : sign == '*' ? a.real * b.real
                                                           : a.real / b.real});
  uint64_t x = (uint64_t)a.integer, y = (uint64_t)b.integer;
  return number_fit(type, (Number){.integer = (int64_t)(sign == '+'   ? x + y
                                                        : sign == '-' ? x - y
                                                                      : x * y)});
}

typedef Number ElementRule(const Evaluation *evaluation, size_t index, char sign);

static const Attr *tabulate(const Evaluation *evaluation, ElementRule *rule, char sign) {
  if (!type_is_static(evaluation->result))
    return NULL;
  size_t count = (size_t)type_element_count(evaluation->result);
  Number *elements = ARENA_ARRAY(evaluation->arena, Number, count);
  for (size_t i = 0; i < count; i++)
    elements[i] = rule(evaluation, i, sign);
  return attr_dense(evaluation->arena, evaluation->result, elements, count);
}

static Number combined(const Evaluation *evaluation, size_t index, char sign) {
  return number_arithmetic(evaluation->result->element, sign,
                           attr_element(evaluation->operands[0], index),
                           attr_element(evaluation->operands[1], index));
}

static Number negated(const Evaluation *evaluation, size_t index, char sign) {
  (void)sign;
  return (Number){.real = -attr_element(evaluation->operands[0], index).real};
}

static Number transposed(const Evaluation *evaluation, size_t index, char sign) {
  (void)sign;
  size_t source = 0;
  for (size_t i = evaluation->result->rank; i-- > 0;) {
    size_t size = (size_t)evaluation->result->dims[i];
    source = source * size + index % size;
    index /= size;
  }
  return attr_element(evaluation->operands[0], source);
}

static Number dot_product(const Evaluation *evaluation, size_t index, char sign) {
  (void)sign;
  const Attr *a = evaluation->operands[0], *b = evaluation->operands[1];
  const Type *element = evaluation->result->element;
  size_t depth = (size_t)b->type->dims[0], columns = (size_t)b->type->dims[1];
  Number sum = {0};
  for (size_t k = 0; k < depth; k++)
    sum = number_arithmetic(element, '+', sum,
                            number_arithmetic(element, '*',
                                              attr_element(a, index / columns * depth + k),
                                              attr_element(b, k * columns + index % columns)));
  return sum;
}

const Attr *evaluate_constant(const Evaluation *evaluation) {
  const Attr *value = op_attr(evaluation->op, "value");
  return value->kind == ATTR_DENSE || value->kind == ATTR_ARRAY ? value : NULL;
}

const Attr *evaluate_add(const Evaluation *evaluation) {
  return tabulate(evaluation, combined, '+');
}

const Attr *evaluate_subtract(const Evaluation *evaluation) {
  return tabulate(evaluation, combined, '-');
}

const Attr *evaluate_multiply(const Evaluation *evaluation) {
  return tabulate(evaluation, combined, '*');
}

const Attr *evaluate_divide(const Evaluation *evaluation) {
  return tabulate(evaluation, combined, '/');
}

const Attr *evaluate_negate(const Evaluation *evaluation) {
  return tabulate(evaluation, negated, 0);
}

const Attr *evaluate_transpose(const Evaluation *evaluation) {
  return tabulate(evaluation, transposed, 0);
}

const Attr *evaluate_matmul(const Evaluation *evaluation) {
  return tabulate(evaluation, dot_product, 0);
}

const Attr *evaluate_reshape(const Evaluation *evaluation) {
  Attr reshaped = *evaluation->operands[0];
  reshaped.type = evaluation->result;
  return type_is_static(reshaped.type) ? ARENA_COPY(evaluation->arena, &reshaped, 1) : NULL;
}
