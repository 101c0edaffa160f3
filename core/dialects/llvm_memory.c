// The llvm dialect's ops on memory, aggregates and the lanes of vectors.
#include "dialects/llvm.h"
#include "dialects/memref.h"
#include "dialects/vector.h"
#include "ir/text/format.h"
#include "ir/text/printer.h"
#include "ir/text/reader.h"
#include "ir/verifier.h"

#define ALIGNMENT OPTIONAL("alignment", ATTR_INTEGER)
#define ACCESS_ATTRS \
  ATTRS(ALIGNMENT, DEFAULTED("ordering", "0 : i64"), OPTIONAL("volatile_", ATTR_UNIT))

enum { T_AGGREGATE = 1 << TYPE_LLVM_STRUCT | 1 << TYPE_LLVM_ARRAY | 1 << TYPE_OPAQUE };

const Type *llvm_array_type(Context *context, int64_t length, const Type *element) {
  return type_shaped(context, TYPE_LLVM_ARRAY, SHAPE(length), element);
}

const Type *llvm_member_type(const Type *type, const int64_t *position, size_t depth) {
  for (size_t i = 0; type && i < depth; i++) {
    if (type->kind == TYPE_LLVM_STRUCT && (uint64_t)position[i] < type->members.count)
      type = type->members.items[position[i]];
    else
      type = type->kind == TYPE_LLVM_ARRAY && position[i] >= 0 && position[i] < type->dims[0]
                 ? type->element
                 : NULL;
  }
  return type;
}

Value *build_llvm_offset(Builder *builder, Value *pointer, const Type *element, Value *index) {
  int64_t constant = LLVM_DYNAMIC_INDEX;
  if (value_is_integer(index, &constant) && constant == 0)
    return pointer;
  if (constant <= LLVM_DYNAMIC_INDEX ||
      constant >= 1 << 28) // MLIR keeps 29 bits of a constant index
    constant = LLVM_DYNAMIC_INDEX;
  constant = constant < 0 ? LLVM_DYNAMIC_INDEX : constant;
  return build_value_with(
      builder, &LLVM_GETELEMENTPTR, pointer->type,
      constant == LLVM_DYNAMIC_INDEX ? VALUES(pointer, index) : VALUES(pointer),
      NAMED({"elem_type", attr_type(builder->arena, element)},
            {"rawConstantIndices", build_integers_attr(builder, 32, &constant, 1)}));
}

Value *build_llvm_alloca(Builder *builder, const Type *element, Value *count) {
  return build_value_with(builder, &LLVM_ALLOCA, type_pointer(builder->context), VALUES(count),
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
             "needs an alignment that is a power of two");
}

const OpInfo LLVM_ALLOCA = {
    .name = "llvm.alloca",
    .summary = "Room on the stack for a number of values of a type.",
    .example = "%p = llvm.alloca %count x f64 : (i64) -> !llvm.ptr",
    .traits = OP_ALLOCATES,
    .operands = {T_INTEGER},
    .results = {T_POINTER},
    .attrs = ATTRS(REQUIRED("elem_type", ATTR_TYPE), ALIGNMENT),
    .format = "$hint $operand x $attr(elem_type)$attrs : $signature",
    .verify = verify_alignment,
};

static void read_access(Reader *reader, Draft *draft) {
  if (read_opaque_if_ahead(reader, draft, "atomic") ||
      read_opaque_if_ahead(reader, draft, "invariant"))
    return;
  if (reader_accept_word(reader, "volatile"))
    draft_set(draft, "volatile_", attr_unit());
  format_read(reader, draft, draft->info->format);
}

const OpInfo LLVM_LOAD = {
    .name = "llvm.load",
    .summary = "Reads a value from an address.",
    .example = "%x = llvm.load %p : !llvm.ptr -> f64",
    .traits = OP_READS,
    .operands = {T_POINTER},
    .results = {T_ANY},
    .attrs = ACCESS_ATTRS,
    .format = " $operand$attrs : $type(0) -> $result",
    .read = read_access,
    .verify = verify_alignment,
};

const OpInfo LLVM_STORE = {
    .name = "llvm.store",
    .summary = "Writes a value to an address.",
    .example = "llvm.store %x, %p : f64, !llvm.ptr",
    .operands = {T_ANY, T_POINTER},
    .attrs = ACCESS_ATTRS,
    .format = " $operand, $operand$attrs : $type(0), $type(1)",
    .read = read_access,
    .verify = verify_alignment,
};

// The no-wrap flags only allow optimizations, so they are not kept.
static void read_gep(Reader *reader, Draft *draft) {
  while (reader_accept_word(reader, "inbounds") || reader_accept_word(reader, "nusw") ||
         reader_accept_word(reader, "nuw"))
    reader_accept(reader, '|');
  read_operand(reader, draft);
  const Attr *read = read_integers(reader, 32, draft);
  int64_t *indices = ARENA_COPY(draft->scratch, read->integers, read->count);
  for (size_t i = 0; i < read->count; i++)
    indices[i] = indices[i] == DYNAMIC ? LLVM_DYNAMIC_INDEX : indices[i];
  draft_set(draft, "rawConstantIndices",
            build_integers_attr(&reader->builder, 32, indices, read->count));
  format_read(reader, draft, "$attrs : $signature, $attr(elem_type)");
}

static void print_gep(Printer *printer, const Op *op) {
  const Attr *indices = op_attr(op, "rawConstantIndices");
  format_print(printer, op, " $operand[");
  for (size_t i = 0, operand = 1; i < indices->count; i++) {
    text_add_comma(printer->out, i);
    if (indices->integers[i] == LLVM_DYNAMIC_INDEX)
      print_value(printer, op_operand(op, operand++));
    else
      text_add_integer(printer->out, indices->integers[i]);
  }
  print_text(printer, "]");
  print_attrs(printer, op, " ", "rawConstantIndices elem_type noWrapFlags");
  format_print(printer, op, " : $signature, $attr(elem_type)");
}

static void verify_gep(Check *check, const Op *op) {
  const Attr *indices = op_attr(op, "rawConstantIndices");
  const Type *type = op_attr(op, "elem_type")->type;
  size_t dynamic = 0;
  for (size_t i = 0; type && i < indices->count; i++) {
    dynamic += indices->integers[i] == LLVM_DYNAMIC_INDEX;
    if (i && type->kind != TYPE_OPAQUE)
      type = type->kind == TYPE_LLVM_STRUCT ? llvm_member_type(type, &indices->integers[i], 1)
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
    .operands = {T_POINTER, T_INTEGER | T_VARIADIC},
    .results = {T_POINTER},
    .attrs = ATTRS(REQUIRED("elem_type", ATTR_TYPE), REQUIRED("rawConstantIndices", ATTR_INTEGERS),
                   DEFAULTED("noWrapFlags", "0 : i32")),
    .read = read_gep,
    .print = print_gep,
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
  if (aggregate->kind == TYPE_UNKNOWN || aggregate->kind == TYPE_OPAQUE ||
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
    .operands = {T_AGGREGATE},
    .results = {T_ANY},
    .attrs = ATTRS(REQUIRED("position", ATTR_INTEGERS)),
    .format = " $operand$integers(position)$attrs : $type(0)",
    .result_type = member_at_position,
    .verify = verify_member,
};

// The text gives the value before the aggregate; the operands are the other way round.
static void swap_first_operands(Draft *draft) {
  if (draft->operands.count < 2)
    return;
  Operand first = draft->operands.items[0];
  draft->operands.items[0] = draft->operands.items[1];
  draft->operands.items[1] = first;
}

static void print_swapped(Printer *printer, const Op *op) {
  print_text(printer, " ");
  print_values(printer, VALUES(op_operand(op, 1), op_operand(op, 0)));
}

static const Type *first_operand_type(Context *context, const Op *op) {
  (void)context;
  return op_operand_type(op, 0);
}

static void read_insertvalue(Reader *reader, Draft *draft) {
  format_read(reader, draft, "$operand, $operand$integers(position)$attrs : $type(1)");
  swap_first_operands(draft);
}

static void print_insertvalue(Printer *printer, const Op *op) {
  print_swapped(printer, op);
  format_print(printer, op, "$integers(position)$attrs : $type(0)");
}

const OpInfo LLVM_INSERTVALUE = {
    .name = "llvm.insertvalue",
    .summary = "A struct or array like another, but for one member.",
    .example = "%t = llvm.insertvalue %x, %s[1] : !llvm.struct<(ptr, i64)>",
    .traits = OP_PURE,
    .operands = {T_AGGREGATE, T_ANY},
    .results = {T_AGGREGATE},
    .attrs = ATTRS(REQUIRED("position", ATTR_INTEGERS)),
    .read = read_insertvalue,
    .print = print_insertvalue,
    .result_type = first_operand_type,
    .verify = verify_member,
};

const OpInfo LLVM_EXTRACTELEMENT = {
    .name = "llvm.extractelement",
    .summary = "One lane of a vector.",
    .example = "%x = llvm.extractelement %v[%i : i64] : vector<4xf64>",
    .traits = OP_PURE,
    .operands = {T_VECTOR, T_INTEGER},
    .results = {T_ANY},
    .format = " $operand[$operand : $type(1)]$attrs : $type(0)",
    .result_type = element_result_type,
};

static void read_insertelement(Reader *reader, Draft *draft) {
  format_read(reader, draft, "$operand, $operand[$operand : $type(2)]$attrs : $type(1)");
  swap_first_operands(draft);
}

static void print_insertelement(Printer *printer, const Op *op) {
  print_swapped(printer, op);
  print_text(printer, "[");
  print_typed_operands(printer, op, operands_from(op, 2));
  format_print(printer, op, "]$attrs : $type(0)");
}

static void verify_insertelement(Check *check, const Op *op) {
  check_type(check, "the inserted value", op_operand_type(op, 1),
             type_scalar(op_operand_type(op, 0)));
}

const OpInfo LLVM_INSERTELEMENT = {
    .name = "llvm.insertelement",
    .summary = "A vector like another, but for one lane.",
    .example = "%w = llvm.insertelement %x, %v[%i : i64] : vector<4xf64>",
    .traits = OP_PURE,
    .operands = {T_VECTOR, T_ANY, T_INTEGER},
    .results = {T_VECTOR},
    .read = read_insertelement,
    .print = print_insertelement,
    .result_type = first_operand_type,
    .verify = verify_insertelement,
};

static void read_shufflevector(Reader *reader, Draft *draft) {
  format_read(reader, draft, "$operand, $operand");
  draft_set(draft, "mask", read_integers(reader, 32, NULL));
  format_read(reader, draft, "$attrs : $type(0)");
}

const OpInfo LLVM_SHUFFLEVECTOR = {
    .name = "llvm.shufflevector",
    .summary = "Picks lanes from two vectors, which are numbered as one.",
    .example = "%c = llvm.shufflevector %a, %b [0, 0] : vector<2xf64>",
    .traits = OP_PURE,
    .operands = {T_VECTOR, T_VECTOR},
    .results = {T_VECTOR},
    .attrs = ATTRS(REQUIRED("mask", ATTR_INTEGERS)),
    .format = " $operand, $operand $integers(mask)$attrs : $type(0)",
    .read = read_shufflevector,
    .result_type = shuffle_result_type,
    .verify = shuffle_verify,
};

static void verify_masked(Check *check, const Op *op) {
  const Type *vector = op->result_count ? op_result(op)->type : op_operand_type(op, 0);
  verify_alignment(check, op);
  check_that(check, op->operand_count <= 3, "has too many operands");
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
    .operands = {T_POINTER, T_VECTOR, T_VECTOR | T_VARIADIC},
    .results = {T_VECTOR},
    .attrs = ATTRS(REQUIRED("alignment", ATTR_INTEGER)),
    .format = " $operands$attrs : $signature",
    .verify = verify_masked,
};

const OpInfo LLVM_MASKED_STORE = {
    .name = "llvm.intr.masked.store",
    .summary = "Writes only the lanes that the mask picks.",
    .example = "llvm.intr.masked.store %v, %p, %mask {alignment = 8 : i32} : vector<4xf64>, "
               "vector<4xi1> into !llvm.ptr",
    .operands = {T_VECTOR, T_POINTER, T_VECTOR},
    .attrs = ATTRS(REQUIRED("alignment", ATTR_INTEGER)),
    .format = " $operand, $operand, $operand$attrs : $type(0), $type(2) into $type(1)",
    .verify = verify_masked,
};

const OpInfo LLVM_MEMCPY = {
    .name = "llvm.intr.memcpy",
    .summary = "Copies a number of bytes from the second address to the first.",
    .example = "\"llvm.intr.memcpy\"(%to, %from, %size) <{isVolatile = false}> : (!llvm.ptr, "
               "!llvm.ptr, i64) -> ()",
    .operands = {T_POINTER, T_POINTER, T_INTEGER},
    .attrs = ATTRS(REQUIRED("isVolatile", ATTR_INTEGER)),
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
    .operands = {T_POINTER},
    .attrs = ATTRS(REQUIRED("rw", ATTR_INTEGER), REQUIRED("hint", ATTR_INTEGER),
                   REQUIRED("cache", ATTR_INTEGER)),
    .verify = verify_prefetch,
};

const OpInfo LLVM_STACKSAVE = {
    .name = "llvm.intr.stacksave",
    .summary = "Notes how far the stack has grown.",
    .example = "%top = llvm.intr.stacksave : !llvm.ptr",
    .results = {T_POINTER},
    .format = "$attrs : $result",
};

const OpInfo LLVM_STACKRESTORE = {
    .name = "llvm.intr.stackrestore",
    .summary = "Gives back the stack that was taken since a `stacksave`.",
    .example = "llvm.intr.stackrestore %top : !llvm.ptr",
    .operands = {T_POINTER},
    .format = " $operand$attrs : $type(0)",
};
