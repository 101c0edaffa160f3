// The records of the toy dialect's tensor ops.
#include "dialects/function_like.h"
#include "dialects/product_syntax.h"
#include "dialects/tensor_values.h"
#include "dialects/toy_rules.h"

#include "ir/verifier.h"

#define FORMAT_ENCLOSED "`(` $input `:` type($input) `)` attr-dict `to` type($result)"

const Type *toy_generic_type(Context *context) {
  return type_unranked(context, TYPE_TENSOR, type_float(context, 64));
}

Value *build_toy_constant(Builder *builder, const Attr *value, const Type *type) {
  bool is_struct = value->kind == ATTR_ARRAY;
  return build_value_with(builder, is_struct ? &TOY_STRUCT_CONSTANT : &TOY_CONSTANT,
                          is_struct ? type : value->type, NO_VALUES, NAMED({"value", value}));
}

Value *build_toy_struct_access(Builder *builder, Value *value, size_t index) {
  return build_value_with(builder, &TOY_STRUCT_ACCESS, value->type->members.items[index],
                          VALUES(value), NAMED({"index", build_i64_attr(builder, (int64_t)index)}));
}

Value *build_toy_cast(Builder *builder, Value *value, const Type *type) {
  bool is_needed =
      value->type != type && type->kind == TYPE_TENSOR && value->type->kind == TYPE_TENSOR;
  return is_needed ? build_value(builder, &TOY_CAST, type, VALUES(value)) : value;
}

void flatten_struct(Builder *builder, Value *value, ValueList *leaves) {
  if (!type_is_toy_struct(value->type))
    arena_push(builder->arena, leaves, value);
  for (size_t i = 0; type_is_toy_struct(value->type) && i < value->type->members.count; i++)
    flatten_struct(builder, build_toy_struct_access(builder, value, i), leaves);
}

Value *build_from_leaves(Builder *builder, const Type *type, Value *const **next) {
  if (!type_is_toy_struct(type))
    return *(*next)++;
  ValueList fields = {0};
  VEC_EACH (member, &type->members) {
    Value *field = build_from_leaves(builder, *member, next);
    arena_push(builder->arena, &fields, field);
  }
  return build_value(builder, &TOY_STRUCT_MAKE, type, VALUES_OF(fields));
}

static bool constant_fits(const Attr *value, const Type *type) {
  if (!type_is_toy_struct(type))
    return value->kind == ATTR_DENSE && constraint_holds(&T_F64_TENSOR, value->type) &&
           type_is_compatible(value->type, type);
  bool fits = value->kind == ATTR_ARRAY && value->count == type->members.count;
  for (size_t i = 0; fits && i < value->count; i++)
    fits = constant_fits(value->items[i], type->members.items[i]);
  return fits;
}

static void verify_constant(Check *check, const Op *op) {
  const Attr *value = op_attr(op, "value");
  check_that(check, constant_fits(value, op_result(op)->type),
             "has a value%s%s that does not fit its result, %s", value->type ? " of " : "",
             value->type ? value->type->name : "", op_result(op)->type->name);
}

static bool has_looser_type(const Op *op) {
  return op_attr(op, "value")->type != op_result(op)->type;
}

const OpInfo TOY_CONSTANT = {
    .name = "toy.constant",
    .summary = "A tensor whose elements are given.",
    .example = "%a = toy.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf64>",
    .traits = OP_PURE | OP_CONSTANT,
    .results = RESULT(&T_F64_TENSOR),
    .attrs = ATTRS(REQUIRED("value", &A_DENSE)),
    .format = FORMAT_CONSTANT,
    .needs_generic_form = has_looser_type,
    .verify = verify_constant,
    .infer = toy_infer_constant,
    .evaluate = evaluate_constant,
};

const OpInfo TOY_MUL = {
    .name = "toy.mul",
    .summary = "Multiplies element by element. The shapes are equal, or one is a scalar.",
    .example = "%c = toy.mul %a, %b : tensor<2x2xf64>",
    .traits = TOY_TRAITS | OP_ELEMENTWISE,
    .operands = FIELDS(ONE("lhs", &T_F64_TENSOR), ONE("rhs", &T_F64_TENSOR)),
    .results = RESULT(&T_F64_TENSOR),
    .format = FORMAT_BINARY,
    .data = "multiply",
    .infer = toy_infer_elementwise,
    .evaluate = evaluate_multiply,
    .derivative = toy_derive_mul,
};

const OpInfo TOY_DIV = {
    .name = "toy.div",
    .summary = "Divides element by element. The shapes are equal, or one is a scalar.",
    .example = "%c = toy.div %a, %b : tensor<2x2xf64>",
    .traits = TOY_TRAITS | OP_ELEMENTWISE,
    .operands = FIELDS(ONE("lhs", &T_F64_TENSOR), ONE("rhs", &T_F64_TENSOR)),
    .results = RESULT(&T_F64_TENSOR),
    .format = FORMAT_BINARY,
    .data = "divide",
    .infer = toy_infer_elementwise,
    .evaluate = evaluate_divide,
    .derivative = toy_derive_div,
};

const OpInfo TOY_NEG = {
    .name = "toy.neg",
    .summary = "Negates each element.",
    .example = "%b = toy.neg %a : tensor<2x2xf64>",
    .traits = TOY_TRAITS | OP_ELEMENTWISE,
    .operands = FIELDS(ONE("input", &T_F64_TENSOR)),
    .results = RESULT(&T_F64_TENSOR),
    .format = "$input" FORMAT_SAME_OR_SIGNATURE,
    .infer = toy_infer_elementwise,
    .derivative = toy_derive_self_adjoint,
    .evaluate = evaluate_negate,
};

const OpInfo TOY_TRANSPOSE = {
    .name = "toy.transpose",
    .summary = "Reverses all dimensions.",
    .example = "%b = toy.transpose(%a : tensor<2x3xf64>) to tensor<3x2xf64>",
    .traits = TOY_TRAITS,
    .operands = FIELDS(ONE("input", &T_F64_TENSOR)),
    .results = RESULT(&T_F64_TENSOR),
    .format = FORMAT_ENCLOSED,
    .infer = toy_infer_transpose,
    .evaluate = evaluate_transpose,
    .derivative = toy_derive_self_adjoint,
    .rules = RULES({"cancel-transposes", .fold = toy_cancel_transposes},
                   {"drop-transpose-of-vector", .fold = toy_drop_transpose_of_vector}),
};

static void verify_reshape(Check *check, const Op *op) {
  check_that(check, !op_result(op)->type->is_unranked, "needs a result with a shape");
}

const OpInfo TOY_RESHAPE = {
    .name = "toy.reshape",
    .summary = "Gives the same elements another shape. A single element fills the shape.",
    .example = "%b = toy.reshape(%a : tensor<6xf64>) to tensor<2x3xf64>",
    .traits = TOY_TRAITS,
    .operands = FIELDS(ONE("input", &T_F64_TENSOR)),
    .results = RESULT(&T_F64_TENSOR),
    .format = FORMAT_ENCLOSED,
    .verify = verify_reshape,
    .infer = toy_infer_reshape,
    .derivative = toy_derive_reshape,
    .evaluate = evaluate_reshape,
    .rules = RULES({"drop-redundant-reshape", .fold = fold_same_type},
                   {"reshape-constant", .fold = toy_reshape_constant},
                   {"merge-reshapes", .fold = toy_merge_reshapes}),
};

const OpInfo TOY_CAST = {
    .name = "toy.cast",
    .summary = "Changes only what is known of a shape. The inliner puts one at each argument.",
    .example = "%b = toy.cast %a : tensor<2x3xf64> to tensor<*xf64>",
    .traits = TOY_TRAITS,
    .operands = FIELDS(ONE("source", &T_F64_TENSOR)),
    .results = RESULT(&T_F64_TENSOR),
    .format = FORMAT_CAST,
    .infer = toy_infer_cast,
    .derivative = toy_derive_identity,
    .evaluate = evaluate_reshape,
    .rules = RULES({"drop-redundant-cast", .fold = toy_fold_cast}),
};

// Everyone who adds this op to the tutorial spells it differently.
const OpInfo TOY_MATMUL = {
    .name = "toy.matmul",
    .summary = "The matrix product: [M,K] x [K,N] gives [M,N].",
    .example = "%c = toy.matmul %a, %b : (tensor<2x3xf64>, tensor<3x4xf64>) -> tensor<2x4xf64>",
    .traits = TOY_TRAITS | OP_PRODUCT,
    .operands = FIELDS(ONE("lhs", &T_F64_TENSOR), ONE("rhs", &T_F64_TENSOR)),
    .results = RESULT(&T_F64_TENSOR),
    .format = "$lhs `,` $rhs" FORMAT_SIGNATURE,
    .read = product_read,
    .infer = toy_infer_matmul,
    .evaluate = evaluate_matmul,
    .derivative = toy_derive_matmul,
    .rules = RULES({"reassociate-products", .fold = toy_fold_matmul}),
};

const OpInfo TOY_PRINT = {
    .name = "toy.print",
    .summary = "Prints each element as `%f`, a row to a line.",
    .example = "toy.print %a : tensor<2x2xf64>",
    .traits = OP_PRINTS | OP_REFINABLE,
    .operands = FIELDS(ONE("input", ANY_OF(&T_F64_TENSOR, &T_MEMREF))),
    .format = FORMAT_PRINT,
};

const OpInfo TOY_PRINT_RESULT = {
    .name = "toy.print_result",
    .summary =
        "Prints what the entry function returned: as `toy.print` does, and integers in decimal.",
    .example = "toy.print_result %a : i32",
    .traits = OP_PRINTS | OP_REFINABLE,
    .operands = FIELDS(ONE("input", &T_ANY)),
    .format = FORMAT_PRINT,
};

const OpInfo TOY_STRUCT_CONSTANT = {
    .name = "toy.struct_constant",
    .summary = "A struct whose fields are given.",
    .example = "%s = toy.struct_constant [dense<1.0> : tensor<f64>] : !toy.struct<tensor<*xf64>>",
    .traits = OP_PURE | OP_CONSTANT,
    .results = RESULT(&T_TOY_STRUCT),
    .attrs = ATTRS(REQUIRED("value", &A_ARRAY)),
    .format = "$value attr-dict `:` type($result)",
    .verify = verify_constant,
    .infer = toy_infer_constant,
    .evaluate = evaluate_constant,
};

static void verify_struct_make(Check *check, const Op *op) {
  Types members = op_result(op)->type->members;
  bool fits = members.count == op->operand_count;
  for (size_t i = 0; fits && i < members.count; i++)
    fits = type_is_compatible(members.items[i], op_operand_type(op, i));
  check_that(check, fits || op_has_unknown_type(op), "has operands that do not fit its result, %s",
             op_result(op)->type->name);
}

static const Attr *evaluate_struct_make(const Evaluation *evaluation) {
  return attr_array(evaluation->arena, evaluation->operands, evaluation->op->operand_count);
}

const OpInfo TOY_STRUCT_MAKE = {
    .name = "toy.struct_make",
    .summary = "A struct of any values.",
    .example = "%s = toy.struct_make %a : (tensor<2x2xf64>) -> !toy.struct<tensor<*xf64>>",
    .traits = TOY_TRAITS,
    .operands = FIELDS(MANY("fields", &T_TOY_VALUE)),
    .results = RESULT(&T_TOY_STRUCT),
    .format = "$fields" FORMAT_SIGNATURE,
    .verify = verify_struct_make,
    .infer = toy_infer_struct_make,
    .evaluate = evaluate_struct_make,
};

static void verify_struct_access(Check *check, const Op *op) {
  const Type *type = op_operand_type(op, 0);
  uint64_t index = (uint64_t)op_integer_attr(op, "index", 0);
  if (type->kind != TYPE_UNKNOWN &&
      check_that(check, index < type->members.count, "has an index outside %s", type->name))
    check_that(check, type_is_compatible(type->members.items[index], op_result(op)->type),
               "gives %s, but the field is %s", op_result(op)->type->name,
               type->members.items[index]->name);
}

static const Attr *evaluate_struct_access(const Evaluation *evaluation) {
  return evaluation->operands[0]->items[op_integer_attr(evaluation->op, "index", 0)];
}

const OpInfo TOY_STRUCT_ACCESS = {
    .name = "toy.struct_access",
    .summary = "One field of a struct, by its position.",
    .example = "%a = toy.struct_access %s[0] : !toy.struct<tensor<*xf64>> -> tensor<*xf64>",
    .traits = TOY_TRAITS,
    .operands = FIELDS(ONE("input", &T_TOY_STRUCT)),
    .results = RESULT(&T_TOY_VALUE),
    .attrs = ATTRS(REQUIRED("index", &A_I64)),
    .format = "$input `[` $index `]` attr-dict `:` type($input) `->` type($result)",
    .verify = verify_struct_access,
    .infer = toy_infer_struct_access,
    .evaluate = evaluate_struct_access,
    .rules = RULES({"access-constant-struct", .fold = toy_fold_struct_access},
                   {"access-made-struct", .fold = toy_access_made_struct}),
};

const OpInfo TOY_FUNC = {
    .name = "toy.func",
    .summary = "A function. With unranked arguments it is generic: each call gives it shapes.",
    .example = "toy.func private @same(%x: tensor<*xf64>) -> tensor<*xf64> { "
               "toy.return %x : tensor<*xf64> }",
    .traits = OP_FUNCTION,
    .attrs = ATTRS(FUNCTION_ATTRS),
    .regions = REGIONS("body"),
    .read = function_read_visible,
    .print = function_print_visible,
    .verify = function_verify,
};

// Shapes are left to the shape analysis, which can say through which calls they came.
static bool agree_but_for_shapes(const Type *a, const Type *b) {
  return type_is_compatible(a, b) ||
         (a->kind == TYPE_TENSOR && b->kind == TYPE_TENSOR && a->element == b->element);
}

static void verify_generic_call(Check *check, const Op *op, const Op *callee) {
  if (!call_check_callee(check, callee))
    return;
  const Type *type = function_type(callee);
  bool agrees = op->operand_count == type->members.count && op->result_count == type->results.count;
  for (size_t i = 0; agrees && i < op->operand_count; i++)
    agrees = agree_but_for_shapes(op_operand_type(op, i), type->members.items[i]);
  for (size_t i = 0; agrees && i < op->result_count; i++)
    agrees = agree_but_for_shapes(op->results[i].type, type->results.items[i]);
  if (!agrees)
    call_verify_symbol(check, op, callee);
}

const OpInfo TOY_GENERIC_CALL = {
    .name = "toy.generic_call",
    .summary = "Calls a function, whose shapes follow from the arguments.",
    .example = "%b = toy.generic_call @flip(%a) : (tensor<2x3xf64>) -> tensor<*xf64>",
    .traits = OP_CALL | OP_GENERIC | OP_REFINABLE,
    .operands = FIELDS(MANY("operands", &T_TOY_VALUE)),
    .results = FIELDS(MANY("results", &T_TOY_VALUE)),
    .attrs = ATTRS(REQUIRED("callee", &A_SYMBOL)),
    .format = FORMAT_CALL,
    .verify_symbol = verify_generic_call,
    .adapt = build_toy_cast,
};

static void verify_return(Check *check, const Op *op) {
  const Op *function = return_function(check, op);
  Types results = function ? function_type(function)->results : (Types){0};
  bool agrees = op->operand_count == results.count && function && !op_in_dialect(function, "llvm");
  for (size_t i = 0; agrees && i < results.count; i++) {
    const Type *type = op_operand_type(op, i);
    agrees = type == results.items[i] ||
             (constraint_holds(&T_TOY_VALUE, type) && type_is_compatible(type, results.items[i]));
  }
  if (!agrees)
    return_verify(check, op);
}

const OpInfo TOY_RETURN = {
    .name = "toy.return",
    .summary = "Leaves a function, with its result if it has one.",
    .example = "toy.return %b : tensor<*xf64>",
    .traits = OP_TERMINATOR | OP_RETURN | OP_GENERIC | OP_REFINABLE,
    .operands = FIELDS(MANY("operands", &T_ANY)),
    .format = FORMAT_TERMINATOR,
    .verify = verify_return,
    .adapt = build_toy_cast,
};

static void verify_parallel_call(Check *check, const Op *op) {
  const Type *scratch = op->operand_count > 1 ? op_operand_type(op, 1) : NULL;
  check_that(check,
             !op_attr(op, "scratch") || (scratch && scratch->kind == TYPE_MEMREF &&
                                         type_is_static(scratch) && !scratch->strides),
             "needs a memref of static shape as its scratch buffer");
}

const OpInfo TOY_PARALLEL_CALL = {
    .name = "toy.parallel_call",
    .summary = "Calls a function once for each index below the first operand, on several threads. "
               "With `scratch`, each further thread gets its own second operand.",
    .example = "toy.parallel_call @task(%count, %m) {threads = 2} : (index, memref<8xf64>) -> ()",
    .operands = FIELDS(ONE("count", &T_INDEX), MANY("arguments", &T_ANY)),
    .attrs = ATTRS(REQUIRED("callee", &A_SYMBOL), OPTIONAL("threads", &A_INTEGER),
                   OPTIONAL("scratch", &A_UNIT)),
    .format = FORMAT_CALL,
    .verify = verify_parallel_call,
    .verify_symbol = call_verify_symbol,
};

const Dialect TOY_DIALECT = {
    .name = "toy",
    .summary = "The tutorial's ops on tensors of f64, and a set of integer ops.",
    .ops = OP_TABLE(TOY_OPS),
    .types = TABLE(TypeInfo, &TOY_STRUCT_TYPE, &TOY_INT_TYPE),
    .is_complete = true,
};
