#include "dialects/tiny.h"

#include "dialects/arith.h"
#include "dialects/product_syntax.h"
#include "dialects/tensor_values.h"
#include "ir/verifier.h"

static bool check_tensor(Check *check, const Type *type) {
  const Type *element = type_scalar(type);
  return type->kind != TYPE_UNKNOWN &&
         check_that(check,
                    !type->is_unranked && (element->kind == TYPE_INTEGER ||
                                           str_is_one_of(str_from(element->name), "f32 f64")),
                    "needs ranked tensors of f32, f64 or integers, but has %s", type->name);
}

static void verify_elementwise(Check *check, const Op *op) {
  check_tensor(check, op_result(op)->type);
}

static void verify_constant(Check *check, const Op *op) {
  verify_elementwise(check, op);
  constant_verify(check, op);
}

static void verify_matmul(Check *check, const Op *op) {
  const Type *a = op_operand_type(op, 0), *b = op_operand_type(op, 1), *c = op_result(op)->type;
  if (!check_tensor(check, a) || !check_tensor(check, b) || !check_tensor(check, c) ||
      !check_that(check, a->rank == 2 && b->rank == 2,
                  "needs operands of rank 2, but has %s and %s", a->name, b->name))
    return;
  check_that(check, a->element == b->element, "needs one element type, but has %s and %s", a->name,
             b->name);
  check_that(check, may_equal(a->dims[1], b->dims[0]),
             "cannot multiply %s by %s: the inner dimensions must be equal", a->name, b->name);
  const Type *product =
      type_shaped(check->context, TYPE_TENSOR, SHAPE(a->dims[0], b->dims[1]), a->element);
  if (!type_is_compatible(c, product))
    check_type(check, "result", c, product);
}

const OpInfo TINY_CONSTANT = {
    .name = "tiny.constant",
    .summary = "A tensor whose elements are given.",
    .example = "%a = tiny.constant dense<[1.0, 2.0]> : tensor<2xf32>",
    .traits = OP_PURE | OP_CONSTANT,
    .results = RESULT(&T_TENSOR),
    .attrs = ATTRS(REQUIRED("value", &A_DENSE)),
    .format = FORMAT_CONSTANT,
    .verify = verify_constant,
    .evaluate = evaluate_constant,
};

const OpInfo TINY_ADD = {
    .name = "tiny.add",
    .summary = "Adds two tensors of one type, element by element.",
    .example = "%c = tiny.add %a, %b : tensor<2xf32>",
    .traits = OP_PURE | OP_SAME_TYPE | OP_ELEMENTWISE,
    .operands = FIELDS(ONE("lhs", &T_TENSOR), ONE("rhs", &T_TENSOR)),
    .results = RESULT(&T_TENSOR),
    .format = FORMAT_BINARY,
    .verify = verify_elementwise,
    .evaluate = evaluate_add,
};

const OpInfo TINY_MUL = {
    .name = "tiny.mul",
    .summary = "Multiplies two tensors of one type, element by element.",
    .example = "%c = tiny.mul %a, %b : tensor<2xf32>",
    .traits = OP_PURE | OP_SAME_TYPE | OP_ELEMENTWISE,
    .operands = FIELDS(ONE("lhs", &T_TENSOR), ONE("rhs", &T_TENSOR)),
    .results = RESULT(&T_TENSOR),
    .format = FORMAT_BINARY,
    .verify = verify_elementwise,
    .evaluate = evaluate_multiply,
};

const OpInfo TINY_MATMUL = {
    .name = "tiny.matmul",
    .summary = "The matrix product: [M,K] x [K,N] gives [M,N].",
    .example = "%c = tiny.matmul %a, %b : tensor<2x3xf32> x tensor<3x4xf32> -> tensor<2x4xf32>",
    .traits = OP_PURE | OP_PRODUCT,
    .operands = FIELDS(ONE("lhs", &T_TENSOR), ONE("rhs", &T_TENSOR)),
    .results = RESULT(&T_TENSOR),
    .format = "$lhs `,` $rhs attr-dict `:` type($lhs) `x` type($rhs) `->` type($result)",
    .read = product_read,
    .verify = verify_matmul,
    .evaluate = evaluate_matmul,
};

const Dialect TINY_DIALECT = {
    .name = "tiny",
    .summary = "Arithmetic on ranked tensors, lowered through linalg.",
    .ops = OP_TABLE(TINY_OPS),
    .is_complete = true,
};
