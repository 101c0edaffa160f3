// The llvm dialect's ops on memory, aggregates and the lanes of vectors.
#include "dialects/llvm.h"
#include "dialects/memref.h"
#include "dialects/vector.h"

#include "ir/text/reader.h"
#include "ir/verifier.h"

#define ALIGNMENT OPTIONAL("alignment", &A_INTEGER)
#define ACCESS_ATTRS \
  ATTRS(ALIGNMENT, DEFAULTED("ordering", &A_I64, "0 : i64"), OPTIONAL("volatile_", &A_UNIT))

static const Constraint T_STRUCT = {CONSTRAINT_RECORD, "a struct", .record = &LLVM_STRUCT_TYPE};
static const Constraint T_ARRAY = {CONSTRAINT_RECORD, "an array", .record = &LLVM_ARRAY_TYPE};
static const Constraint T_AGGREGATE = {CONSTRAINT_ANY_OF, CONSTRAINT_PARTS(&T_STRUCT, &T_ARRAY)};

Value *build_llvm_offset(Builder *builder, Value *pointer, const Type *element, Value *index) {
  int64_t constant = LLVM_DYNAMIC_INDEX;
  if (value_is_integer(index, &constant) && constant == 0)
    return pointer;
  if (constant < 0 || constant >= 1 << 28) // MLIR keeps 29 bits of a constant index
    constant = LLVM_DYNAMIC_INDEX;
  return build_value_with(
      builder, &LLVM_GETELEMENTPTR, pointer->type,
      constant == LLVM_DYNAMIC_INDEX ? VALUES(pointer, index) : VALUES(pointer),
      NAMED({"elem_type", attr_type(builder->arena, element)},
            {"rawConstantIndices", build_integers_attr(builder, 32, &constant, 1)}));
}

Value *build_llvm_alloca(Builder *builder, const Type *element, Value *count) {
  return build_value_with(builder, &LLVM_ALLOCA, llvm_pointer_type(builder->context), VALUES(count),
                          NAMED({"elem_type", attr_type(builder->arena, element)}));
}

Value *build_llvm_extract(Builder *builder, Value *aggregate, Shape position) {
  const Attr *wanted = build_integers_attr(builder, 64, position.dims, position.rank);
  for (const Op *insert = aggregate->op; op_is(insert, &LLVM_INSERTVALUE);
       insert = op_operand(insert, 0)->op) {
    const Attr *found = op_attr(insert, "position");
    if (attr_equal(found, wanted))
      return op_operand(insert, 1);
    if (found->count != wanted->count && found->integers[0] == wanted->integers[0])
      break;
  }
  return build_value_with(builder, &LLVM_EXTRACTVALUE, NULL, VALUES(aggregate),
                          NAMED({"position", wanted}));
}

Value *build_llvm_insert(Builder *builder, Value *aggregate, Value *value, Shape position) {
  return build_value_with(
      builder, &LLVM_INSERTVALUE, aggregate->type, VALUES(aggregate, value),
      NAMED({"position", build_integers_attr(builder, 64, position.dims, position.rank)}));
}

static void verify_alignment(Check *check, const Op *op) {
  int64_t alignment = op_integer_attr(op, "alignment", 0);
  check_that(check, alignment >= 0 && alignment <= 1 << 30 && !(alignment & (alignment - 1)),
             "needs an alignment that is a power of two, up to 2^30");
}

const OpInfo LLVM_ALLOCA = {
    .name = "llvm.alloca",
    .summary = "Room on the stack for a number of values of a type.",
    .example = "%p = llvm.alloca %count x f64 : (i64) -> !llvm.ptr",
    .traits = OP_ALLOCATES | OP_FUNCTION_SCOPED,
    .operands = FIELDS(ONE("arraySize", &T_INTEGER)),
    .results = RESULT(&T_POINTER),
    .attrs = ATTRS(REQUIRED("elem_type", &A_TYPE), ALIGNMENT, OPTIONAL("inalloca", &A_UNIT)),
    .format = "(`inalloca` $inalloca^)? $arraySize `x` $elem_type attr-dict `:` "
              "functional-type(operands, results)",
    .verify = verify_alignment,
};

static bool is_atomic(const Op *op) {
  return op_attr(op, "ordering") != NULL;
}

static bool is_volatile(const Op *op) {
  return op_attr(op, "volatile_") != NULL;
}

const OpInfo LLVM_LOAD = {
    .name = "llvm.load",
    .summary = "Reads a value from an address.",
    .example = "%x = llvm.load %p : !llvm.ptr -> f64",
    .traits = OP_READS,
    .operands = FIELDS(ONE("addr", &T_POINTER)),
    .results = RESULT(&T_ANY),
    .attrs = ACCESS_ATTRS,
    .format = "(`volatile` $volatile_^)? $addr attr-dict `:` custom<LoadTypes>(type($addr), "
              "type($result))",
    .uncovered = "atomic invariant invariant_group dereferenceable",
    .is_variant = is_atomic,
    .verify = verify_alignment,
    .has_effects = is_volatile,
};

const OpInfo LLVM_STORE = {
    .name = "llvm.store",
    .summary = "Writes a value to an address.",
    .example = "llvm.store %x, %p : f64, !llvm.ptr",
    .operands = FIELDS(ONE("value", &T_ANY), ONE("addr", &T_POINTER)),
    .attrs = ACCESS_ATTRS,
    .format = "(`volatile` $volatile_^)? $value `,` $addr attr-dict `:` "
              "custom<StoreTypes>(type($value), type($addr))",
    .uncovered = "atomic invariant_group",
    .is_variant = is_atomic,
    .verify = verify_alignment,
};

// `inbounds|nuw`, kept as the sum of the cases' positions.
static const Attr *read_no_wrap(Reader *reader, const AttrInfo *info) {
  int64_t bits = 0;
  do
    bits |= llvm_read_flag(reader, info, "'inbounds', 'nusw' or 'nuw'");
  while (reader_accept(reader, '|'));
  return attr_integer(reader->builder.arena, type_integer(reader->builder.context, 32), bits);
}

static const AttrInfo NO_WRAP = {
    ATTR_INTEGER, .width = 32, .read = read_no_wrap,
    .cases = "none inboundsFlag nusw inbounds nuw inboundsFlag|nuw nusw|nuw inbounds|nuw"};

static void verify_gep(Check *check, const Op *op) {
  const Attr *indices = op_attr(op, "rawConstantIndices");
  const Type *type = op_attr(op, "elem_type")->type;
  size_t dynamic = 0;
  for (size_t i = 0; type && i < indices->count; i++) {
    dynamic += indices->integers[i] == LLVM_DYNAMIC_INDEX;
    if (i && type->kind != TYPE_OPAQUE)
      type = type->info == &LLVM_STRUCT_TYPE ? llvm_member_type(type, &indices->integers[i], 1)
                                             : type->element;
  }
  check_that(check, type != NULL, "has an index that %s does not have",
             op_attr(op, "elem_type")->type->name);
  check_that(check, dynamic + 1 == op->operand_count, "needs a value for each dynamic index");
}

static bool gives_vector(const Op *op) {
  return op->result_count == 1 && op_result(op)->type->kind == TYPE_VECTOR;
}

const OpInfo LLVM_GETELEMENTPTR = {
    .name = "llvm.getelementptr",
    .summary = "The address of an element. It reads no memory.",
    .example = "%q = llvm.getelementptr %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, f64",
    .traits = OP_PURE,
    .operands = FIELDS(ONE("base", &T_POINTER), MANY("dynamicIndices", &T_INTEGER)),
    .results = RESULT(&T_POINTER),
    .attrs = ATTRS(REQUIRED("elem_type", &A_TYPE), REQUIRED("rawConstantIndices", &A_I32_ARRAY),
                   DEFAULTED("noWrapFlags", &NO_WRAP, "0 : i32")),
    .format = "($noWrapFlags^)? $base `` custom<GepIndices>($dynamicIndices, $rawConstantIndices) "
              "attr-dict `:` custom<GepTypes>(functional-type(operands, results), $elem_type)",
    .is_variant = gives_vector,
    .verify = verify_gep,
};

static const Type *member_at_position(Context *context, const Op *op) {
  (void)context;
  const Attr *position = op_attr(op, "position");
  bool is_list = position && position->kind == ATTR_INTEGERS && position->count;
  return is_list ? llvm_member_type(op_operand_type(op, 0), position->integers, position->count)
                 : NULL;
}

static void verify_member(Check *check, const Op *op) {
  const Type *aggregate = op_operand_type(op, 0), *member = member_at_position(check->context, op);
  if (aggregate->kind == TYPE_UNKNOWN ||
      !check_that(check, member != NULL, "has a position that %s does not have", aggregate->name) ||
      op->operand_count == 1)
    return;
  check_type(check, "the inserted value", op_operand_type(op, 1), member);
  check_type(check, "result", op_result(op)->type, aggregate);
}

const OpInfo LLVM_EXTRACTVALUE = {
    .name = "llvm.extractvalue",
    .summary = "A member of a struct or array.",
    .example = "%x = llvm.extractvalue %s[1] : !llvm.struct<(ptr, i64)>",
    .traits = OP_PURE,
    .operands = FIELDS(ONE("container", &T_AGGREGATE)),
    .results = RESULT(&T_ANY),
    .attrs = ATTRS(REQUIRED("position", &A_I64_ARRAY)),
    .format = "$container `` $position attr-dict `:` type($container)",
    .result_type = member_at_position,
    .verify = verify_member,
};

const OpInfo LLVM_INSERTVALUE = {
    .name = "llvm.insertvalue",
    .summary = "A struct or array like another, but for one member.",
    .example = "%t = llvm.insertvalue %x, %s[1] : !llvm.struct<(ptr, i64)>",
    .traits = OP_PURE,
    .operands = FIELDS(ONE("container", &T_AGGREGATE), ONE("value", &T_ANY)),
    .results = RESULT(&T_AGGREGATE),
    .attrs = ATTRS(REQUIRED("position", &A_I64_ARRAY)),
    .format = "$value `,` $container `` $position attr-dict `:` type($container)",
    .result_type = first_operand_type,
    .verify = verify_member,
};

const OpInfo LLVM_EXTRACTELEMENT = {
    .name = "llvm.extractelement",
    .summary = "One lane of a vector.",
    .example = "%x = llvm.extractelement %v[%i : i64] : vector<4xf64>",
    .traits = OP_PURE,
    .operands = FIELDS(ONE("vector", &T_VECTOR), ONE("position", &T_INTEGER)),
    .results = RESULT(&T_ANY),
    .format = "$vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)",
    .result_type = element_result_type,
};

static void verify_insertelement(Check *check, const Op *op) {
  check_type(check, "the inserted value", op_operand_type(op, 1),
             type_scalar(op_operand_type(op, 0)));
}

const OpInfo LLVM_INSERTELEMENT = {
    .name = "llvm.insertelement",
    .summary = "A vector like another, but for one lane.",
    .example = "%w = llvm.insertelement %x, %v[%i : i64] : vector<4xf64>",
    .traits = OP_PURE,
    .operands = FIELDS(ONE("vector", &T_VECTOR), ONE("value", &T_ANY), ONE("position", &T_INTEGER)),
    .results = RESULT(&T_VECTOR),
    .format =
        "$value `,` $vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)",
    .result_type = first_operand_type,
    .verify = verify_insertelement,
};

const OpInfo LLVM_SHUFFLEVECTOR = {
    .name = "llvm.shufflevector",
    .summary = "Picks lanes from two vectors, which are numbered as one.",
    .example = "%c = llvm.shufflevector %a, %b [0, 0] : vector<2xf64>",
    .traits = OP_PURE,
    .operands = FIELDS(ONE("v1", &T_VECTOR), ONE("v2", &T_VECTOR)),
    .results = RESULT(&T_VECTOR),
    .attrs = ATTRS(REQUIRED("mask", &A_I32_ARRAY)),
    .format = "$v1 `,` $v2 $mask attr-dict `:` type($v1)",
    .result_type = shuffle_result_type,
    .verify = shuffle_verify,
};

static void verify_masked(Check *check, const Op *op) {
  const Type *vector = op->result_count ? op_result(op)->type : op_operand_type(op, 0);
  verify_alignment(check, op);

  check_type(check, "the mask", op_operand_type(op, op->result_count ? 1 : 2),
             type_with_element(check->context, vector, type_integer(check->context, 1)));
  if (op->result_count && op->operand_count == 3)
    check_type(check, "the last operand", op_operand_type(op, 2), vector);
}

const OpInfo LLVM_MASKED_LOAD = {
    .name = "llvm.intr.masked.load",
    .summary = "Reads only the lanes that the mask picks.",
    .example = "%v = llvm.intr.masked.load %p, %mask, %zero {alignment = 8 : i32} : (!llvm.ptr, "
               "vector<4xi1>, vector<4xf64>) -> vector<4xf64>",
    .traits = OP_READS,
    .operands =
        FIELDS(ONE("data", &T_POINTER), ONE("mask", &T_VECTOR), MAYBE("pass_thru", &T_VECTOR)),
    .results = RESULT(&T_VECTOR),
    .attrs = ATTRS(REQUIRED("alignment", &A_INTEGER)),
    .format = "operands" FORMAT_SIGNATURE,
    .verify = verify_masked,
};

const OpInfo LLVM_MASKED_STORE = {
    .name = "llvm.intr.masked.store",
    .summary = "Writes only the lanes that the mask picks.",
    .example = "llvm.intr.masked.store %v, %p, %mask {alignment = 8 : i32} : vector<4xf64>, "
               "vector<4xi1> into !llvm.ptr",
    .operands = FIELDS(ONE("value", &T_VECTOR), ONE("data", &T_POINTER), ONE("mask", &T_VECTOR)),
    .attrs = ATTRS(REQUIRED("alignment", &A_INTEGER)),
    .format =
        "$value `,` $data `,` $mask attr-dict `:` type($value) `,` type($mask) `into` type($data)",
    .verify = verify_masked,
};

const OpInfo LLVM_MEMCPY = {
    .name = "llvm.intr.memcpy",
    .summary = "Copies a number of bytes from the second address to the first.",
    .example = "\"llvm.intr.memcpy\"(%to, %from, %size) <{isVolatile = false}> : (!llvm.ptr, "
               "!llvm.ptr, i64) -> ()",
    .operands = FIELDS(ONE("dst", &T_POINTER), ONE("src", &T_POINTER), ONE("len", &T_INTEGER)),
    .attrs = ATTRS(REQUIRED("isVolatile", &A_INTEGER)),
};

static void verify_prefetch(Check *check, const Op *op) {
  check_that(check,
             (uint64_t)op_integer_attr(op, "rw", 0) <= 1 &&
                 (uint64_t)op_integer_attr(op, "hint", 0) <= 3 &&
                 (uint64_t)op_integer_attr(op, "cache", 0) <= 1,
             "needs 'rw' and 'cache' to be 0 or 1, and 'hint' from 0 to 3");
}

const OpInfo LLVM_PREFETCH = {
    .name = "llvm.intr.prefetch",
    .summary = "Asks the processor to bring an address into its cache.",
    .example = "\"llvm.intr.prefetch\"(%p) <{cache = 1 : i32, hint = 3 : i32, rw = 0 : i32}> : "
               "(!llvm.ptr) -> ()",
    .operands = FIELDS(ONE("addr", &T_POINTER)),
    .attrs = ATTRS(REQUIRED("rw", &A_INTEGER), REQUIRED("hint", &A_INTEGER),
                   REQUIRED("cache", &A_INTEGER)),
    .verify = verify_prefetch,
};

const OpInfo LLVM_STACKSAVE = {
    .name = "llvm.intr.stacksave",
    .summary = "Notes how far the stack has grown.",
    .example = "%top = llvm.intr.stacksave : !llvm.ptr",
    .results = RESULT(&T_POINTER),
    .format = FORMAT_RESULT,
};

const OpInfo LLVM_STACKRESTORE = {
    .name = "llvm.intr.stackrestore",
    .summary = "Gives back the stack that was taken since a `stacksave`.",
    .example = "llvm.intr.stackrestore %top : !llvm.ptr",
    .operands = FIELDS(ONE("input", &T_POINTER)),
    .format = FORMAT_PRINT,
};
