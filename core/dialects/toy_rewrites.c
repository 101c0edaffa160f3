// What `canonicalize` does to toy ops. Shapes may be wrong here; such ops are left alone.
#include "dialects/tensor_values.h"
#include "dialects/toy_rules.h"
#include "support/number.h"

// The value, in a form that can stand for the op's result.
static Value *instead_of(Builder *builder, const Op *op, Value *value) {
  const Value *result = op_result(op);
  if (result->type->is_unranked && value_is_refinable(result))
    return value;
  return build_toy_cast(builder, value, result->type);
}

Value *toy_cancel_transposes(Builder *builder, Op *op) {
  const Op *inner = op_operand(op, 0)->op;
  rewrite_remark(builder, "transpose(transpose(x)) is x");
  return op_is(inner, &TOY_TRANSPOSE) ? instead_of(builder, op, op_operand(inner, 0)) : NULL;
}

Value *toy_drop_transpose_of_vector(Builder *builder, Op *op) {
  Value *input = op_operand(op, 0);
  rewrite_remark(builder, "a transpose changes nothing in fewer than two dimensions");
  return !input->type->is_unranked && input->type->rank < 2 ? instead_of(builder, op, input) : NULL;
}

static bool can_reshape(const Type *from, const Type *to) {
  return type_is_static(from) && type_is_static(to) &&
         (type_element_count(from) == type_element_count(to) || type_element_count(from) == 1);
}

Value *toy_reshape_constant(Builder *builder, Op *op) {
  const Value *input = op_operand(op, 0);
  const Type *type = op_result(op)->type;
  const Attr *constant = op_is(input->op, &TOY_CONSTANT) ? value_constant(input) : NULL;
  if (!constant || !can_reshape(constant->type, type))
    return NULL;
  rewrite_remark(builder, "a reshape of a constant is a constant of %s", type->name);
  return build_toy_constant(
      builder, evaluate_reshape(&(Evaluation){builder->arena, op, &constant, type}), type);
}

Value *toy_merge_reshapes(Builder *builder, Op *op) {
  const Value *input = op_operand(op, 0);
  const Type *type = op_result(op)->type;
  rewrite_remark(builder, "of two reshapes in a row, only the last matters");
  if (op_is(input->op, &TOY_RESHAPE) && can_reshape(input->type, type) &&
      (op_operand_type(input->op, 0)->is_unranked
           ? type_element_count(input->type) == type_element_count(type)
           : can_reshape(op_operand_type(input->op, 0), input->type)))
    return build_value(builder, &TOY_RESHAPE, type, VALUES(op_operand(input->op, 0)));
  return NULL;
}

Value *toy_fold_cast(Builder *builder, Op *op) {
  (void)builder;
  Value *input = op_operand(op, 0), *result = op_result(op);
  return input->type == result->type || (result->type->is_unranked && value_is_refinable(result))
             ? input
             : NULL;
}

Value *toy_fold_struct_access(Builder *builder, Op *op) {
  const Attr *fields = value_constant(op_operand(op, 0));
  if (!fields)
    return NULL;
  const Attr *field = fields->items[op_integer_attr(op, "index", 0)];
  return instead_of(builder, op, build_toy_constant(builder, field, op_result(op)->type));
}

Value *toy_access_made_struct(Builder *builder, Op *op) {
  const Op *maker = op_operand(op, 0)->op;
  if (!op_is(maker, &TOY_STRUCT_MAKE))
    return NULL;
  return instead_of(builder, op, op_operand(maker, (size_t)op_integer_attr(op, "index", 0)));
}

static bool is_product_of_matrices(const Op *op) {
  if (!op_is(op, &TOY_MATMUL))
    return false;
  const Type *a = op_operand_type(op, 0), *b = op_operand_type(op, 1), *c = op_result(op)->type;
  return type_is_static(a) && type_is_static(b) && type_is_static(c) && a->rank == 2 &&
         b->rank == 2 && a->dims[1] == b->dims[0] &&
         shape_equal(type_shape(c), SHAPE(a->dims[0], b->dims[1]));
}

static Value *multiply(Builder *builder, Value *a, Value *b) {
  Shape shape = SHAPE(a->type->dims[0], b->type->dims[1]);
  return build_value(builder, &TOY_MATMUL,
                     type_shaped(builder->context, TYPE_TENSOR, shape, a->type->element),
                     VALUES(a, b));
}

// Three factors, of which two are multiplied first: the left ones for side 0.
typedef struct {
  Value *a, *b, *c;
  double left_first, right_first; // how many multiplications each order takes
  bool pays;
} Chain;

// (AB)C becomes A(BC) when that needs no more multiplications, and back when that needs fewer.
static Chain chain_of(const Op *op, size_t side) {
  const Op *inner = op_operand(op, side)->op;
  Chain self = {.a = op_operand(side ? op : inner, 0),
                .b = op_operand(inner, !side),
                .c = op_operand(side ? inner : op, 1)};
  long double m = self.a->type->dims[0], k = self.b->type->dims[0], l = self.b->type->dims[1],
              n = self.c->type->dims[1];
  long double left_first = m * k * l + m * l * n, right_first = k * l * n + m * k * n;
  self.left_first = (double)left_first;
  self.right_first = (double)right_first;
  self.pays = side ? left_first < right_first && m * l <= LIMIT_ELEMENTS
                   : right_first <= left_first && k * n <= LIMIT_ELEMENTS;
  return self;
}

static void explain_chain(Builder *builder, Op *op, size_t side, Chain chain) {
  const char *orders[] = {"(A B) C", "A (B C)"};
  double costs[] = {chain.left_first, chain.right_first};
  Text text = {0};
  text_printf(&text, "%s%s takes ", orders[side], chain.pays ? "" : ", as it stands,");
  number_print_grouped(&text, costs[side]);
  text_printf(&text, " multiplications, %s ", orders[!side]);
  number_print_grouped(&text, costs[!side]);
  const Use *other = op_operand(op, side)->uses;
  other = other == &op->operands[side] ? other->next : other;
  if (!chain.pays)
    rewrite_refuse(builder, op, "not reassociated: %s", text_string(&text));
  else if (other)
    rewrite_refuse(builder, op, "not reassociated: %s has another use, on line %zu",
                   side ? "B C" : "A B", rewrite_line_of(builder, other->user));
  else if (!builder->may_reassociate)
    rewrite_refuse(builder, op, "not reassociated, since reassociate is off: %s",
                   text_string(&text));
  else
    rewrite_remark(builder, "%s", text_string(&text));
  text_free(&text);
}

Value *toy_fold_matmul(Builder *builder, Op *op) {
  for (size_t side = 0; side < 2 && is_product_of_matrices(op); side++) {
    if (!is_product_of_matrices(op_operand(op, side)->op))
      continue;
    Chain chain = chain_of(op, side);
    if (rewrite_is_explained(builder))
      explain_chain(builder, op, side, chain);
    if (!chain.pays || !builder->may_reassociate || !value_has_one_use(op_operand(op, side)))
      continue;
    Value *first = side ? multiply(builder, chain.a, chain.b) : multiply(builder, chain.b, chain.c);
    return side ? multiply(builder, first, chain.c) : multiply(builder, chain.a, first);
  }
  return NULL;
}
