#include "dialects/tensor.h"

#include "dialects/loop_like.h"
#include "dialects/memref.h"
#include "dialects/slice_like.h"

#include "ir/verifier.h"

const OpInfo TENSOR_EMPTY = {
    .name = "tensor.empty",
    .summary = "A tensor of a shape, with no contents yet: a place for a linalg op's result.",
    .example = "%t = tensor.empty() : tensor<2x2xf32>",
    .traits = OP_PURE,
    .operands = FIELDS(MANY("dynamicSizes", &T_INDEX)),
    .results = RESULT(&T_TENSOR),
    .format = "`(` $dynamicSizes `)` attr-dict `:` type($result)",
    .verify = dynamic_sizes_verify,
};

static void verify_extract(Check *check, const Op *op) {
  check_index_count(check, op_operand_type(op, 0), op->operand_count - 1);
}

const OpInfo TENSOR_EXTRACT = {
    .name = "tensor.extract",
    .old_names = "extract_element",
    .summary = "One element.",
    .example = "%x = tensor.extract %t[%i, %j] : tensor<2x2xf32>",
    .traits = OP_PURE,
    .operands = FIELDS(ONE("tensor", &T_TENSOR), MANY("indices", &T_INDEX)),
    .results = RESULT(&T_ANY),
    .format = "$tensor `[` $indices `]` attr-dict `:` type($tensor)",
    .result_type = element_result_type,
    .verify = verify_extract,
};

static void verify_insert(Check *check, const Op *op) {
  if (check_index_count(check, op_operand_type(op, 1), op->operand_count - 2))
    check_type(check, "the inserted value", op_operand_type(op, 0),
               op_operand_type(op, 1)->element);
}

const OpInfo TENSOR_INSERT = {
    .name = "tensor.insert",
    .summary = "A tensor like another, but for one element.",
    .example = "%u = tensor.insert %x into %t[%i, %j] : tensor<2x2xf32>",
    .traits = OP_PURE,
    .operands = FIELDS(ONE("scalar", &T_ANY), ONE("dest", &T_TENSOR), MANY("indices", &T_INDEX)),
    .results = RESULT(&T_TENSOR),
    .format = "$scalar `into` $dest `[` $indices `]` attr-dict `:` type($dest)",
    .result_type = second_operand_type,
    .verify = verify_insert,
};

const OpInfo TENSOR_FROM_ELEMENTS = {
    .name = "tensor.from_elements",
    .old_names = "tensor_from_elements",
    .summary = "A tensor of the operands, row by row.",
    .example = "%t = tensor.from_elements %x, %y : tensor<2xf32>",
    .traits = OP_PURE,
    .operands = FIELDS(MANY("elements", &T_ANY)),
    .results = RESULT(&T_TENSOR),
    .format = "$elements" FORMAT_RESULT,
    .verify = from_elements_verify,
};

static void verify_splat(Check *check, const Op *op) {
  if (op_result(op)->type->kind == TYPE_UNKNOWN)
    return;
  dynamic_sizes_verify(check, op);
  check_type(check, "an element", op_operand_type(op, 0), op_result(op)->type->element);
}

const OpInfo TENSOR_SPLAT = {
    .name = "tensor.splat",
    .summary = "A tensor whose every element is the operand.",
    .example = "%t = tensor.splat %x : tensor<2x2xf32>",
    .traits = OP_PURE,
    .operands = FIELDS(ONE("input", &T_ANY), MANY("dynamicSizes", &T_INDEX)),
    .results = RESULT(&T_TENSOR),
    .format = "$input (`[` $dynamicSizes^ `]`)?" FORMAT_RESULT,
    .verify = verify_splat,
};

const OpInfo TENSOR_CAST = {
    .name = "tensor.cast",
    .old_names = "tensor_cast",
    .summary = "The same tensor, with more or less known of its shape.",
    .example = "%any = tensor.cast %t : tensor<2x2xf32> to tensor<*xf32>",
    .traits = OP_PURE,
    .operands = FIELDS(ONE("source", &T_TENSOR)),
    .results = RESULT(&T_TENSOR),
    .format = FORMAT_CAST,
    .verify = shape_cast_verify,
};

const OpInfo TENSOR_DIM = {
    .name = "tensor.dim",
    .summary = "The size of one dimension.",
    .example = "%n = tensor.dim %t, %c0 : tensor<2x2xf32>",
    .traits = OP_PURE,
    .operands = FIELDS(ONE("source", &T_TENSOR), ONE("index", &T_INDEX)),
    .results = RESULT(&T_INDEX),
    .format = "attr-dict $source `,` $index `:` type($source)",
    .rules = RULES({"fold-known-size", .fold = dim_fold}),
};

const OpInfo TENSOR_RANK = {
    .name = "tensor.rank",
    .summary = "The number of dimensions.",
    .example = "%r = tensor.rank %t : tensor<*xf32>",
    .traits = OP_PURE,
    .operands = FIELDS(ONE("input", &T_TENSOR)),
    .results = RESULT(&T_INDEX),
    .format = FORMAT_PRINT,
    .may_be_foreign = true,
};

static void verify_generate(Check *check, const Op *op) {
  dynamic_sizes_verify(check, op);
  if (op_result(op)->type->kind == TYPE_TENSOR)
    check_counters(check, op_result(op)->type->rank);
}

const OpInfo TENSOR_GENERATE = {
    .name = "tensor.generate",
    .summary = "A tensor whose elements the body computes from their indices.",
    .example =
        "%t = tensor.generate { ^bb0(%i: index): tensor.yield %i : index } : tensor<4xindex>",
    .traits = OP_NESTED_EFFECTS,
    .operands = FIELDS(MANY("dynamicExtents", &T_INDEX)),
    .results = RESULT(&T_TENSOR),
    .regions = REGIONS("body"),
    .terminator = &TENSOR_YIELD,
    .format = "($dynamicExtents^)? $body" FORMAT_RESULT,
    .verify = verify_generate,
};

static void verify_yield(Check *check, const Op *op) {
  const Op *parent = op_parent(op);
  if (!op_has_trait(parent, OP_FOREIGN) &&
      check_that(check, parent && parent->info->terminator == op->info,
                 "must end a 'tensor.generate' or a 'tensor.pad'"))
    check_type(check, "the element", op_operand_type(op, 0), type_scalar(op_result(parent)->type));
}

const OpInfo TENSOR_YIELD = {
    .name = "tensor.yield",
    .summary = "Ends the body of a `tensor.generate` or a `tensor.pad`, with one element.",
    .example = "tensor.yield %x : f32",
    .traits = OP_TERMINATOR,
    .operands = FIELDS(ONE("input", &T_ANY)),
    .format = FORMAT_PRINT,
    .verify = verify_yield,
};

// The part has the slice's sizes, but may leave out those that are 1.
static void verify_slice(Check *check, const Op *op) {
  bool inserts = !op_is(op, &TENSOR_EXTRACT_SLICE);
  const Type *whole = op_operand_type(op, inserts);
  const Type *part = inserts ? op_operand_type(op, 0) : op_result(op)->type;
  if (!slice_check_types(check, op) || whole->kind == TYPE_UNKNOWN ||
      !slice_check_lists(check, op, whole->rank, whole->rank))
    return;
  slice_check_sizes(check, slice_check_bounds(check, op, whole), part);
}

const OpInfo TENSOR_EXTRACT_SLICE = {
    .name = "tensor.extract_slice",
    .old_names = "subtensor",
    .summary = "A part of a tensor, given by offsets, sizes and strides.",
    .example =
        "%row = tensor.extract_slice %t[%i, 0] [1, 4] [1, 1] : tensor<8x4xf32> to tensor<4xf32>",
    .traits = OP_PURE | OP_SEGMENTED,
    .operands = SLICE_OPERANDS(ONE("source", &T_TENSOR)),
    .results = RESULT(&T_TENSOR),
    .attrs = SLICE_ATTRS,
    .format = "$source" FORMAT_SLICE FORMAT_FROM_TO,
    .verify = verify_slice,
};

const OpInfo TENSOR_INSERT_SLICE = {
    .name = "tensor.insert_slice",
    .old_names = "subtensor_insert",
    .summary = "A tensor like another, but for a part.",
    .example = "%u = tensor.insert_slice %row into %t[%i, 0] [1, 4] [1, 1] : tensor<4xf32> into "
               "tensor<8x4xf32>",
    .traits = OP_PURE | OP_SEGMENTED,
    .operands = SLICE_OPERANDS(ONE("source", &T_TENSOR), ONE("dest", &T_TENSOR)),
    .results = RESULT(&T_TENSOR),
    .attrs = SLICE_ATTRS,
    .format = "$source `into` $dest" FORMAT_SLICE " attr-dict `:` type($source) `into` type($dest)",
    .result_type = second_operand_type,
    .verify = verify_slice,
};

const OpInfo TENSOR_PARALLEL_INSERT_SLICE = {
    .name = "tensor.parallel_insert_slice",
    .summary = "Writes the part of a result of `scf.forall` that one iteration has computed.",
    .example = "tensor.parallel_insert_slice %row into %out[%i, 0] [1, 4] [1, 1] : tensor<4xf32> "
               "into tensor<8x4xf32>",
    .traits = OP_SEGMENTED,
    .operands = SLICE_OPERANDS(ONE("source", &T_TENSOR), ONE("dest", &T_TENSOR)),
    .attrs = SLICE_ATTRS,
    .format = "$source `into` $dest" FORMAT_SLICE " attr-dict `:` type($source) `into` type($dest)",
    .may_be_foreign = true,
    .verify = verify_slice,
};

const OpInfo TENSOR_RESHAPE = {
    .name = "tensor.reshape",
    .summary = "The same elements, row by row, in the shape that another tensor lists.",
    .example =
        "%u = tensor.reshape %t(%shape) : (tensor<6xf32>, tensor<2xindex>) -> tensor<?x?xf32>",
    .traits = OP_PURE,
    .operands = FIELDS(ONE("source", &T_TENSOR), ONE("shape", &T_TENSOR)),
    .results = RESULT(&T_TENSOR),
    .format = FORMAT_RESHAPE,
    .may_be_foreign = true,
    .verify = listed_shape_verify,
};

const OpInfo TENSOR_COLLAPSE_SHAPE = {
    .name = "tensor.collapse_shape",
    .summary = "Joins groups of neighbouring dimensions.",
    .example = "%flat = tensor.collapse_shape %t [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>",
    .traits = OP_PURE,
    .operands = FIELDS(ONE("source", &T_TENSOR)),
    .results = RESULT(&T_TENSOR),
    .attrs = ATTRS(REQUIRED("reassociation", &A_ARRAY)),
    .format = FORMAT_COLLAPSE,
    .verify = reshape_verify,
};

const OpInfo TENSOR_EXPAND_SHAPE = {
    .name = "tensor.expand_shape",
    .summary = "Splits dimensions into groups of several.",
    .example = "%t = tensor.expand_shape %flat [[0, 1]] output_shape [2, 3] : tensor<6xf32> into "
               "tensor<2x3xf32>",
    .traits = OP_PURE,
    .operands = FIELDS(ONE("source", &T_TENSOR), MANY("output_shape", &T_INDEX)),
    .results = RESULT(&T_TENSOR),
    .attrs =
        ATTRS(REQUIRED("reassociation", &A_ARRAY), REQUIRED("static_output_shape", &A_I64_ARRAY)),
    .format = FORMAT_EXPAND,
    .verify = reshape_verify,
};

const Dialect TENSOR_DIALECT = {
    .name = "tensor",
    .summary = "Makes tensors and takes them apart.",
    .ops = OP_TABLE(TENSOR_OPS),
};
