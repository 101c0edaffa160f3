#include "dialects/tensor.h"

#include "dialects/memref.h"
#include "ir/format.h"
#include "ir/reader.h"
#include "ir/verifier.h"

const OpInfo TENSOR_EMPTY = {
    .name = "tensor.empty",
    .summary = "A tensor of a shape, with no contents yet: a place for a linalg op's result.",
    .example = "%t = tensor.empty() : tensor<2x2xf32>",
    .traits = OP_PURE,
    .operands = {T_INDEX | T_VARIADIC},
    .results = {T_TENSOR},
    .format = "($operands)$attrs : $result",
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
    .operands = {T_TENSOR, T_INDEX | T_VARIADIC},
    .results = {T_ANY},
    .format = " $operand[$operands]$attrs : $type(0)",
    .result_type = element_result_type,
    .verify = verify_extract,
};

static void verify_insert(Check *check, const Op *op) {
  if (check_index_count(check, op_operand_type(op, 1), op->operand_count - 2))
    check_type(check, "the inserted value", op_operand_type(op, 0),
               op_operand_type(op, 1)->element);
}

static const Type *type_of_destination(Context *context, const Op *op) {
  (void)context;
  return op_operand_type(op, 1);
}

const OpInfo TENSOR_INSERT = {
    .name = "tensor.insert",
    .summary = "A tensor like another, but for one element.",
    .example = "%u = tensor.insert %x into %t[%i, %j] : tensor<2x2xf32>",
    .traits = OP_PURE,
    .operands = {T_ANY, T_TENSOR, T_INDEX | T_VARIADIC},
    .results = {T_TENSOR},
    .format = " $operand into $operand[$operands]$attrs : $type(1)",
    .result_type = type_of_destination,
    .verify = verify_insert,
};

static void verify_elements(Check *check, const Op *op) {
  const Type *type = op_result(op)->type;
  if (type->kind == TYPE_UNKNOWN)
    return;
  check_that(check, type_is_static(type), "needs a result of static shape");
  check_that(check, op_is(op, &TENSOR_SPLAT) || type_element_count(type) == op->operand_count,
             "has %u elements, which is not the number in %s", op->operand_count, type->name);
  for (size_t i = 0; i < op->operand_count; i++)
    check_type(check, "an element", op_operand_type(op, i), type->element);
}

const OpInfo TENSOR_FROM_ELEMENTS = {
    .name = "tensor.from_elements",
    .old_names = "tensor_from_elements",
    .summary = "A tensor of the operands, row by row.",
    .example = "%t = tensor.from_elements %x, %y : tensor<2xf32>",
    .traits = OP_PURE,
    .operands = {T_ANY | T_VARIADIC},
    .results = {T_TENSOR},
    .format = " $operands$attrs : $result",
    .verify = verify_elements,
};

static void read_splat(Reader *reader, Draft *draft) {
  if (reader_peek(reader, 1)->kind != '[' || !read_opaque_if_ahead(reader, draft, "["))
    format_read(reader, draft, draft->info->format);
}

static bool has_dynamic_sizes(const Op *op) {
  return op->operand_count > 1;
}

const OpInfo TENSOR_SPLAT = {
    .name = "tensor.splat",
    .summary = "A tensor whose every element is the operand.",
    .example = "%t = tensor.splat %x : tensor<2x2xf32>",
    .traits = OP_PURE,
    .operands = {T_ANY},
    .results = {T_TENSOR},
    .format = " $operand$attrs : $result",
    .read = read_splat,
    .is_variant = has_dynamic_sizes,
    .verify = verify_elements,
};

const OpInfo TENSOR_CAST = {
    .name = "tensor.cast",
    .old_names = "tensor_cast",
    .summary = "The same tensor, with more or less known of its shape.",
    .example = "%any = tensor.cast %t : tensor<2x2xf32> to tensor<*xf32>",
    .traits = OP_PURE,
    .operands = {T_TENSOR},
    .results = {T_TENSOR},
    .format = FORMAT_CAST,
    .verify = shape_cast_verify,
};

const OpInfo TENSOR_DIM = {
    .name = "tensor.dim",
    .summary = "The size of one dimension.",
    .example = "%n = tensor.dim %t, %c0 : tensor<2x2xf32>",
    .traits = OP_PURE,
    .operands = {T_TENSOR, T_INDEX},
    .results = {T_INDEX},
    .format = "$attrs $operand, $operand : $type(0)",
    .result_type = index_result_type,
    .fold = dim_fold,
};

const Dialect TENSOR_DIALECT = {"tensor", "Makes tensors and takes them apart.",
                                OP_TABLE(TENSOR_OPS), false};
