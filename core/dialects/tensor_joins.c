// The tensor dialect's ops that make a larger tensor of others.
#include "dialects/loop_like.h"
#include "dialects/slice_like.h"
#include "dialects/tensor.h"
#include "ir/verifier.h"

static bool has_rank_of_result(Check *check, const Op *op, size_t operand) {
  const Type *part = op_operand_type(op, operand), *whole = op_result(op)->type;
  return check_that(check,
                    !part->is_unranked && !whole->is_unranked && part->rank == whole->rank &&
                        part->element == whole->element,
                    "cannot make %s of %s", whole->name, part->name);
}

static void verify_pad(Check *check, const Op *op) {
  const Type *source = op_operand_type(op, 0), *result = op_result(op)->type;
  const Attr *low = op_attr(op, "static_low"), *high = op_attr(op, "static_high");
  if (op_has_unknown_type(op) || !has_rank_of_result(check, op, 0) ||
      !check_that(check,
                  low->count == source->rank && high->count == source->rank &&
                      op_segment(op, 1).count == list_dynamic_count(low) &&
                      op_segment(op, 2).count == list_dynamic_count(high),
                  "needs a low and a high padding for each dimension"))
    return;
  for (size_t i = 0; i < source->rank; i++)
    check_that(
        check,
        may_equal(dynamic_add(source->dims[i], dynamic_add(low->integers[i], high->integers[i])),
                  result->dims[i]),
        "has a padding that does not make dimension %zu of %s", i, result->name);
  check_counters(check, result->rank);
  const Op *last = check->failed ? NULL : op_body(op)->last;
  if (op_is(last, &TENSOR_YIELD) && last->operand_count)
    check_type(check, "the padding", op_operand_type(last, 0), result->element);
}

const OpInfo TENSOR_PAD = {
    .name = "tensor.pad",
    .summary = "A tensor with a border around it, whose elements the body gives.",
    .example = "%u = tensor.pad %t low[1] high[%n] { ^bb0(%i: index): tensor.yield %x : f32 } : "
               "tensor<4xf32> to tensor<?xf32>",
    .traits = OP_NESTED_EFFECTS | OP_SEGMENTED,
    .operands = FIELDS(ONE("source", &T_TENSOR), MANY("low", &T_INDEX), MANY("high", &T_INDEX)),
    .results = RESULT(&T_TENSOR),
    .attrs = ATTRS(REQUIRED("static_low", &A_I64_ARRAY), REQUIRED("static_high", &A_I64_ARRAY),
                   OPTIONAL("nofold", &A_UNIT)),
    .regions = REGIONS("body"),
    .terminator = &TENSOR_YIELD,
    .format = "$source (`nofold` $nofold^)? `low` ``" FORMAT_LIST("low") " `high` ``" FORMAT_LIST(
        "high") " $body" FORMAT_FROM_TO,
    .may_be_foreign = true,
    .verify = verify_pad,
};

static void verify_concat(Check *check, const Op *op) {
  const Type *result = op_result(op)->type;
  size_t along = (size_t)op_integer_attr(op, "dim", 0);
  if (op_has_unknown_type(op) ||
      !check_that(check, op->operand_count && along < result->rank,
                  "needs an operand, and a dimension that its result has"))
    return;
  int64_t total = 0;
  for (size_t i = 0; i < op->operand_count && has_rank_of_result(check, op, i); i++) {
    const Type *part = op_operand_type(op, i);
    total = dynamic_add(total, part->dims[along]);
    for (size_t j = 0; j < result->rank; j++)
      check_that(check,
                 j == along || (may_equal(part->dims[j], result->dims[j]) &&
                                may_equal(part->dims[j], op_operand_type(op, 0)->dims[j])),
                 "needs one size in dimension %zu, but has %s", j, part->name);
  }
  check_that(check, may_equal(total, result->dims[along]),
             "gives %lld elements in dimension %zu, unlike %s", (long long)total, along,
             result->name);
}

const OpInfo TENSOR_CONCAT = {
    .name = "tensor.concat",
    .summary = "Joins tensors along one dimension.",
    .example = "%c = tensor.concat dim(0) %a, %b : (tensor<2xf32>, tensor<3xf32>) -> tensor<5xf32>",
    .traits = OP_PURE,
    .operands = FIELDS(MANY("inputs", &T_TENSOR)),
    .results = RESULT(&T_TENSOR),
    .attrs = ATTRS(REQUIRED("dim", &A_I64)),
    .format = "`dim` `(` $dim `)` $inputs" FORMAT_SIGNATURE,
    .may_be_foreign = true,
    .verify = verify_concat,
};
