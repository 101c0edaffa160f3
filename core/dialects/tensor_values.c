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

static Number *new_elements(const Evaluation *evaluation, size_t *count) {
  *count = (size_t)type_element_count(evaluation->result);
  return ARENA_ARRAY(evaluation->arena, Number, *count);
}

const Attr *evaluate_each(const Evaluation *evaluation, double (*function)(double)) {
  size_t count;
  Number *elements = new_elements(evaluation, &count);
  for (size_t i = 0; i < count; i++)
    elements[i].real = function(attr_element(evaluation->operands[0], i).real);
  return attr_dense(evaluation->arena, evaluation->result, elements, count);
}

const Attr *evaluate_pairs(const Evaluation *evaluation, double (*function)(double, double)) {
  size_t count;
  Number *elements = new_elements(evaluation, &count);
  for (size_t i = 0; i < count; i++)
    elements[i].real = function(attr_element(evaluation->operands[0], i).real,
                                attr_element(evaluation->operands[1], i).real);
  return attr_dense(evaluation->arena, evaluation->result, elements, count);
}

// The element of `small` that stretching it to `large` puts at this index.
static size_t index_before_stretching(const Type *small, const Type *large, size_t index) {
  size_t found = 0, stride = 1;
  for (size_t i = 1; i <= small->rank; i++) {
    size_t size = (size_t)small->dims[small->rank - i];
    size_t stretched = (size_t)large->dims[large->rank - i];
    found += size == 1 ? 0 : index % stretched * stride;
    index /= stretched;
    stride *= size;
  }
  return found;
}

static Number stretched(const Evaluation *evaluation, size_t index, char sign) {
  (void)sign;
  const Attr *input = evaluation->operands[0];
  return attr_element(input, index_before_stretching(input->type, evaluation->result, index));
}

const Attr *evaluate_broadcast(const Evaluation *evaluation) {
  return tabulate(evaluation, stretched, 0);
}

const Attr *evaluate_reduction(const Evaluation *evaluation, double (*combine)(double, double),
                               double start, bool divides) {
  const Attr *input = evaluation->operands[0];
  size_t count, given = (size_t)type_element_count(input->type);
  Number *elements = new_elements(evaluation, &count);
  for (size_t i = 0; i < count; i++)
    elements[i].real = start;
  for (size_t i = 0; i < given; i++) {
    Number *total = &elements[index_before_stretching(evaluation->result, input->type, i)];
    total->real = combine(total->real, attr_element(input, i).real);
  }
  for (size_t i = 0; divides && i < count; i++)
    elements[i].real /= (double)given / (double)count;
  return attr_dense(evaluation->arena, evaluation->result, elements, count);
}
