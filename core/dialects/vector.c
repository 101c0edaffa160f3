#include "dialects/vector.h"

#include "dialects/arith.h"
#include "dialects/memref.h"
#include "ir/text/format.h"

#include "ir/verifier.h"

const AttrInfo VECTOR_ITERATOR_TYPE = {ATTR_DIALECT, .name = "#vector.iterator_type",
                                       .cases = "parallel reduction"};
const AttrInfo VECTOR_KIND = {
    ATTR_DIALECT, .name = "#vector.kind",
    .cases = "add mul and or xor minui minsi minnumf minimumf maxui maxsi maxnumf maximumf"};
static const AttrInfo PUNCTUATION = {ATTR_DIALECT, .name = "#vector.punctuation",
                                     .cases = "newline comma open close no_punctuation"};

const Constraint T_LANES = {CONSTRAINT_ANY_OF,
                            CONSTRAINT_PARTS(&T_INTEGER, &T_INDEX, &T_FLOAT, &T_VECTOR)};

Str vector_keyword(const Op *op, const char *attr, const char *fallback) {
  const Attr *value = op_attr(op, attr);
  return value ? value->string : str_from(fallback);
}

// The lanes of a vector may have any dialect's type, such as that of a pointer.
static bool has_other_lanes(const Op *op) {
  const Type *type = op->operand_count == 1 ? op_operand_type(op, 0) : NULL;
  return type && (type->kind == TYPE_DIALECT || type->kind == TYPE_OPAQUE) &&
         (!op->result_count || op_result(op)->type->element == type);
}

static void check_mask(Check *check, const Op *op, size_t sizes) {
  const Type *type = op_result(op)->type;
  check_that(check,
             type->kind == TYPE_UNKNOWN ||
                 (type->element->width == 1 && sizes == MAX(type->rank, 1)),
             "needs a vector of i1, and a size for each of its dimensions");
}

static void verify_mask(Check *check, const Op *op) {
  check_mask(check, op, op_attr(op, "mask_dim_sizes")->count);
}

const OpInfo VECTOR_CONSTANT_MASK = {
    .name = "vector.constant_mask",
    .summary = "A mask that picks the first lanes.",
    .example = "%mask = vector.constant_mask [7] : vector<8xi1>",
    .traits = OP_PURE,
    .results = RESULT(&T_VECTOR),
    .attrs = ATTRS(REQUIRED("mask_dim_sizes", &A_I64_ARRAY)),
    .format = "$mask_dim_sizes" FORMAT_RESULT,
    .verify = verify_mask,
};

static void verify_create_mask(Check *check, const Op *op) {
  check_mask(check, op, op->operand_count);
}

const OpInfo VECTOR_CREATE_MASK = {
    .name = "vector.create_mask",
    .summary = "A mask that picks as many lanes as the operands say.",
    .example = "%mask = vector.create_mask %n : vector<8xi1>",
    .traits = OP_PURE,
    .operands = FIELDS(MANY("sizes", &T_INDEX)),
    .results = RESULT(&T_VECTOR),
    .format = "$sizes" FORMAT_RESULT,
    .verify = verify_create_mask,
};

static void read_broadcast(Reader *reader, Draft *draft) {
  if (!draft->has_old_name) {
    format_read(reader, draft);
    return;
  }
  read_operand(reader, draft);
  read_attrs(reader, draft);
  reader_expect(reader, ':');
  draft_add_result(draft, read_type(reader));
  if (reader->failed)
    return;
  draft->has_old_name = false;
  const Type *type = draft->results.items[0];
  reader_warn_old(reader, range_new(draft->name.start, reader_previous_end(reader)),
                  arena_printf(draft->scratch, "vector.broadcast %.*s : %s to %s",
                               STR_ARG(str_range(reader->text, draft->operands.items[0].range)),
                               type_scalar(type)->name, type->name));
}

static void verify_broadcast(Check *check, const Op *op) {
  const Type *from = op_operand_type(op, 0), *to = op_result(op)->type;
  check_type(check, "the operand's element", type_scalar(from), type_scalar(to));
  bool fits = from->rank <= to->rank;
  for (size_t i = 0; fits && i < from->rank; i++)
    fits = from->dims[i] == 1 || from->dims[i] == to->dims[to->rank - from->rank + i];
  check_that(check, fits || to->kind == TYPE_UNKNOWN, "cannot make %s of %s", to->name, from->name);
}

const OpInfo VECTOR_BROADCAST = {
    .name = "vector.broadcast",
    .old_names = "vector.splat splat",
    .summary = "A vector with the operand in every lane.",
    .example = "%v = vector.broadcast %x : f32 to vector<8xf32>",
    .traits = OP_PURE,
    .operands = FIELDS(ONE("source", &T_LANES)),
    .results = RESULT(&T_VECTOR),
    .format = FORMAT_CAST,
    .read = read_broadcast,
    .is_variant = has_other_lanes,
    .verify = verify_broadcast,
};

static void verify_transpose(Check *check, const Op *op) {
  const Type *from = op_operand_type(op, 0);
  const Attr *permutation = op_attr(op, "permutation");
  Shape shape = {.rank = from->rank};
  size_t seen = 0;
  for (size_t i = 0; permutation->count == from->rank && i < from->rank; i++) {
    size_t source = (size_t)permutation->integers[i];
    seen |= source < from->rank ? (size_t)1 << source : 0;
    shape.dims[i] = source < from->rank ? from->dims[source] : 0;
  }
  if (from->kind == TYPE_VECTOR &&
      check_that(check, permutation->count == from->rank && seen + 1 == (size_t)1 << from->rank,
                 "needs a permutation of its %zu dimensions", from->rank))
    check_type(check, "result", op_result(op)->type,
               type_shaped(check->context, TYPE_VECTOR, shape, from->element));
}

const OpInfo VECTOR_TRANSPOSE = {
    .name = "vector.transpose",
    .summary = "The same lanes, with the dimensions in another order.",
    .example = "%w = vector.transpose %v, [1, 0] : vector<2x4xf32> to vector<4x2xf32>",
    .traits = OP_PURE,
    .operands = FIELDS(ONE("source", &T_VECTOR)),
    .results = RESULT(&T_VECTOR),
    .attrs = ATTRS(REQUIRED("permutation", &A_I64_ARRAY)),
    .format = "$source `,` $permutation" FORMAT_FROM_TO,
    .verify = verify_transpose,
};

static void verify_shape_cast(Check *check, const Op *op) {
  const Type *from = op_operand_type(op, 0), *to = op_result(op)->type;
  check_that(check,
             op_has_unknown_type(op) || (from->element == to->element &&
                                         type_element_count(from) == type_element_count(to)),
             "cannot make %s of %s", to->name, from->name);
}

const OpInfo VECTOR_SHAPE_CAST = {
    .name = "vector.shape_cast",
    .summary = "The same lanes, row by row, in another shape.",
    .example = "%w = vector.shape_cast %v : vector<8xf32> to vector<2x4xf32>",
    .traits = OP_PURE,
    .operands = FIELDS(ONE("source", &T_VECTOR)),
    .results = RESULT(&T_VECTOR),
    .format = FORMAT_CAST,
    .verify = verify_shape_cast,
};

static const Type *outer_product_type(Context *context, const Op *op) {
  if (op->operand_count < 2)
    return NULL;
  const Type *a = op_operand_type(op, 0), *b = op_operand_type(op, 1);
  if (a->kind != TYPE_VECTOR || a->rank != 1 || b->kind == TYPE_UNKNOWN || b->kind == TYPE_OPAQUE)
    return NULL;
  return b->rank ? type_shaped(context, TYPE_VECTOR, SHAPE(a->dims[0], b->dims[0]), a->element) : a;
}

static void verify_outer_product(Check *check, const Op *op) {
  const Type *a = op_operand_type(op, 0), *b = op_operand_type(op, 1);
  check_that(check,
             op_has_unknown_type(op) ||
                 (a->rank == 1 && (b == a->element || (b->rank == 1 && b->element == a->element))),
             "cannot multiply %s and %s", a->name, b->name);
  if (op->operand_count == 3)
    check_type(check, "what it adds to", op_operand_type(op, 2), op_result(op)->type);
}

const OpInfo VECTOR_OUTERPRODUCT = {
    .name = "vector.outerproduct",
    .summary = "Each lane of one vector times each of another, added to a third if there is one.",
    .example = "%c = vector.outerproduct %a, %a : vector<8xf32>, vector<8xf32>",
    .traits = OP_PURE,
    .operands = FIELDS(ONE("lhs", &T_VECTOR), ONE("rhs", &T_LANES), MAYBE("acc", &T_VECTOR)),
    .results = RESULT(&T_VECTOR),
    .attrs = ATTRS(DEFAULTED("kind", &VECTOR_KIND, "#vector.kind<add>")),
    .format = "$lhs `,` $rhs (`,` $acc^)? attr-dict `:` type($lhs) `,` type($rhs)",
    .result_type = outer_product_type,
    .verify = verify_outer_product,
};

static void verify_fma(Check *check, const Op *op) {
  check_that(check, constraint_holds(&T_FLOATS, op_result(op)->type), "needs vectors of floats");
}

const OpInfo VECTOR_FMA = {
    .name = "vector.fma",
    .summary =
        "a * b + c in each lane: one instruction, and one rounding, where the processor has it.",
    .example = "%d = vector.fma %a, %b, %c : vector<8xf32>",
    .traits = OP_PURE | OP_SAME_TYPE,
    .operands = FIELDS(ONE("lhs", &T_VECTOR), ONE("rhs", &T_VECTOR), ONE("acc", &T_VECTOR)),
    .results = RESULT(&T_VECTOR),
    .format = "$lhs `,` $rhs `,` $acc" FORMAT_RESULT,
    .verify = verify_fma,
};

// MLIR lets a vector of one lane stand for that lane.
static bool has_lane_as_vector(const Op *op) {
  size_t inserts = op_is(op, &VECTOR_INSERT);
  const Attr *position = op_attr(op, "static_position");
  if (op->operand_count <= inserts || op->result_count != 1 || !position ||
      position->kind != ATTR_INTEGERS)
    return false;
  const Type *part = inserts ? op_operand_type(op, 0) : op_result(op)->type;
  return part->kind == TYPE_VECTOR && type_element_count(part) == 1 &&
         position->count == op_operand_type(op, inserts)->rank;
}

static void verify_lane_access(Check *check, const Op *op) {
  size_t inserts = op_is(op, &VECTOR_INSERT), dynamic = 0;
  const Type *vector = op_operand_type(op, inserts),
             *part = inserts ? op_operand_type(op, 0) : op_result(op)->type;
  const Attr *position = op_attr(op, "static_position");
  if (vector->kind == TYPE_UNKNOWN || !check_that(check, position->count <= vector->rank,
                                                  "has too many indices for %s", vector->name))
    return;
  for (size_t i = 0; i < position->count; i++) {
    dynamic += position->integers[i] == DYNAMIC;
    check_that(check,
               position->integers[i] == DYNAMIC ||
                   (position->integers[i] >= -1 && position->integers[i] < vector->dims[i]),
               "has a position outside %s", vector->name);
  }
  check_that(check, dynamic + inserts + 1 == op->operand_count,
             "needs a value for each dynamic position");
  check_type(check, "the element", position->count == vector->rank ? part : type_scalar(part),
             vector->element);
  bool fits = part->kind == TYPE_UNKNOWN || part->rank + position->count == vector->rank;
  for (size_t i = 0; fits && i < part->rank; i++)
    fits = part->dims[i] == vector->dims[position->count + i];
  check_that(check, fits, "names a part of %s that is no %s", vector->name, part->name);
  if (inserts)
    check_type(check, "result", op_result(op)->type, vector);
}

const OpInfo VECTOR_EXTRACT = {
    .name = "vector.extract",
    .summary = "One lane, or a row of them.",
    .example = "%x = vector.extract %v[0] : f32 from vector<8xf32>",
    .traits = OP_PURE,
    .operands = FIELDS(ONE("source", &T_VECTOR), MANY("position", &T_INDEX)),
    .results = RESULT(&T_ANY),
    .attrs = ATTRS(REQUIRED("static_position", &A_I64_ARRAY)),
    .format =
        "$source ``" FORMAT_LIST("position") " attr-dict `:` type($result) `from` type($source)",
    .is_variant = has_lane_as_vector,
    .verify = verify_lane_access,
};

const OpInfo VECTOR_INSERT = {
    .name = "vector.insert",
    .summary = "A vector like another, but for one lane or a row of them.",
    .example = "%w = vector.insert %x, %v [0] : f32 into vector<8xf32>",
    .traits = OP_PURE,
    .operands = FIELDS(ONE("value", &T_ANY), ONE("dest", &T_VECTOR), MANY("position", &T_INDEX)),
    .results = RESULT(&T_VECTOR),
    .attrs = ATTRS(REQUIRED("static_position", &A_I64_ARRAY)),
    .format = "$value `,` $dest" FORMAT_LIST(
        "position") " attr-dict `:` type($value) `into` type($result)",
    .is_variant = has_lane_as_vector,
    .verify = verify_lane_access,
};

const Type *shuffle_result_type(Context *context, const Op *op) {
  const Type *type = op_operand_type(op, 0);
  const Attr *mask = op_attr(op, "mask");
  if (type->kind != TYPE_VECTOR || !mask || !mask->count)
    return NULL;
  Shape shape = type_shape(type);
  shape.rank = MAX(shape.rank, 1);
  shape.dims[0] = (int64_t)mask->count;
  return type_shaped(context, TYPE_VECTOR, shape, type->element);
}

void shuffle_verify(Check *check, const Op *op) {
  const Type *a = op_operand_type(op, 0), *b = op_operand_type(op, 1);
  const Attr *mask = op_attr(op, "mask");
  check_that(check, mask->count > 0, "needs at least one lane");
  if (a->kind != TYPE_VECTOR || b->kind != TYPE_VECTOR)
    return;
  check_that(check,
             a->element == b->element && a->rank == b->rank &&
                 (a == b || op_is(op, &VECTOR_SHUFFLE)),
             "cannot mix %s and %s", a->name, b->name);
  for (size_t i = 1; !check->failed && i < a->rank; i++)
    check_that(check, a->dims[i] == b->dims[i], "cannot mix %s and %s", a->name, b->name);
  for (size_t i = 0; !check->failed && i < mask->count; i++)
    check_that(check,
               mask->integers[i] >= -1 && (a->rank ? mask->integers[i] < a->dims[0] ||
                                                         mask->integers[i] - a->dims[0] < b->dims[0]
                                                   : mask->integers[i] < 2),
               "picks a lane that its operands do not have");
}

const OpInfo VECTOR_SHUFFLE = {
    .name = "vector.shuffle",
    .summary = "Picks lanes from two vectors, which are numbered as one.",
    .example = "%c = vector.shuffle %a, %b [0, 2] : vector<2xf32>, vector<2xf32>",
    .traits = OP_PURE,
    .operands = FIELDS(ONE("v1", &T_VECTOR), ONE("v2", &T_VECTOR)),
    .results = RESULT(&T_VECTOR),
    .attrs = ATTRS(REQUIRED("mask", &A_I64_ARRAY)),
    .format = "$v1 `,` $v2 $mask attr-dict `:` type(operands)",
    .result_type = shuffle_result_type,
    .verify = shuffle_verify,
};

static void verify_reduction(Check *check, const Op *op) {
  for (size_t i = 0; i < op->operand_count; i++)
    check_type(check, "an operand's element",
               i ? op_operand_type(op, i) : type_scalar(op_operand_type(op, i)),
               op_result(op)->type);
}

const OpInfo VECTOR_REDUCTION = {
    .name = "vector.reduction",
    .summary = "Combines all lanes into one number, from the first to the last.",
    .example = "%sum = vector.reduction <add>, %v : vector<8xf32> into f32",
    .traits = OP_PURE,
    .operands = FIELDS(ONE("vector", &T_VECTOR), MAYBE("acc", &T_ANY)),
    .results = RESULT(ANY_OF(&T_INTEGER, &T_INDEX, &T_FLOAT)),
    .attrs = ATTRS(REQUIRED("kind", &VECTOR_KIND), FASTMATH),
    .format = "$kind `,` $vector (`,` $acc^)?" FORMAT_FASTMATH
              " attr-dict `:` type($vector) `into` type($result)",
    .verify = verify_reduction,
};

// With nothing after its name, MLIR would take the next op's result for its operand.
static void print_print(Printer *printer, const Op *op) {
  if (!op->operand_count && !op_attr(op, "stringLiteral") && !op_attr(op, "punctuation"))
    print_text(printer, " punctuation <newline>");
  format_print(printer, op);
}

static void verify_print(Check *check, const Op *op) {
  check_that(check, op->operand_count + (op_attr(op, "stringLiteral") != NULL) <= 1,
             "prints one value or one string");
}

const OpInfo VECTOR_PRINT = {
    .name = "vector.print",
    .summary = "Prints a number or a vector and a newline, or a string as it is.",
    .example = "vector.print %x : f32",
    .traits = OP_PRINTS,
    .operands = FIELDS(MAYBE("source", &T_LANES)),
    .attrs = ATTRS(DEFAULTED("punctuation", &PUNCTUATION, "#vector.punctuation<newline>"),
                   OPTIONAL("stringLiteral", &A_STRING)),
    .format = "($source^ `:` type($source))? oilist(`str` $stringLiteral | `punctuation` "
              "$punctuation) attr-dict",
    .print = print_print,
    .is_variant = has_other_lanes,
    .verify = verify_print,
};

const Dialect VECTOR_DIALECT = {
    .name = "vector",
    .summary = "The processor's vector registers.",
    .ops = OP_TABLE(VECTOR_OPS),
    .attrs = TABLE(AttrInfo, &VECTOR_KIND, &VECTOR_ITERATOR_TYPE, &PUNCTUATION),
};
