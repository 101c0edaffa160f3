#include "dialects/vector.h"

#include "dialects/arith.h"
#include "dialects/memref.h"
#include "ir/text/format.h"
#include "ir/text/printer.h"
#include "ir/text/reader.h"
#include "ir/verifier.h"

Str vector_keyword(const Op *op, const char *attr, const char *fallback) {
  const Attr *value = op_attr(op, attr);
  if (!value || value->kind != ATTR_OPAQUE)
    return str_from(fallback);
  size_t open = str_find(value->string, "<");
  return open + 1 < value->string.length
             ? str_slice(value->string, open + 1, value->string.length - 1)
             : str_from("");
}

static void read_keyword(Reader *reader, Draft *draft, const char *attr) {
  Arena *arena = reader->builder.arena;
  draft_set(draft, attr,
            attr_text(arena, ATTR_OPAQUE,
                      str_from(arena_printf(arena, "#vector.%s%s", attr, read_angled(reader)))));
}

static void verify_access(Check *check, const Op *op) {
  size_t base = op_is(op, &VECTOR_STORE), others = op_is(op, &VECTOR_LOAD) ? 1 : base ? 2 : 3;
  const Type *memref = op_operand_type(op, base);
  const Type *vector = op->result_count ? op_result(op)->type
                                        : op_operand_type(op, base ? 0 : op->operand_count - 1);
  if (!check_index_count(check, memref, op->operand_count - others) || vector->kind == TYPE_UNKNOWN)
    return;
  check_that(check, vector->element == memref->element || vector == memref->element,
             "cannot move %s to or from %s", vector->name, memref->name);
  int64_t stride = memref->rank ? type_layout(memref).strides[memref->rank - 1] : 1;
  check_that(check, stride == 1 || type_element_count(vector) == 1,
             "needs the last stride of %s to be 1", memref->name);
  if (others == 3) {
    check_type(check, "the mask", op_operand_type(op, op->operand_count - 2),
               type_with_element(check->context, vector, type_integer(check->context, 1)));
    check_type(check, "the last operand", op_operand_type(op, op->operand_count - 1), vector);
  }
}

#define ACCESS_ATTRS ATTRS(DEFAULTED("nontemporal", "false"), OPTIONAL("alignment", ATTR_INTEGER))

const OpInfo VECTOR_LOAD = {
    .name = "vector.load",
    .summary = "Reads neighbouring elements into a vector.",
    .example = "%v = vector.load %m[%i] : memref<64xf32>, vector<8xf32>",
    .traits = OP_READS,
    .operands = {T_MEMREF, T_INDEX | T_VARIADIC},
    .results = {T_VECTOR},
    .attrs = ACCESS_ATTRS,
    .format = " $operand[$operands]$attrs : $type(0), $result",
    .verify = verify_access,
};

const OpInfo VECTOR_STORE = {
    .name = "vector.store",
    .summary = "Writes a vector to neighbouring elements.",
    .example = "vector.store %v, %m[%i] : memref<64xf32>, vector<8xf32>",
    .operands = {T_VECTOR, T_MEMREF, T_INDEX | T_VARIADIC},
    .attrs = ACCESS_ATTRS,
    .format = " $operand, $operand[$operands]$attrs : $type(1), $type(0)",
    .verify = verify_access,
};

const OpInfo VECTOR_MASKEDLOAD = {
    .name = "vector.maskedload",
    .summary = "Reads only the lanes that the mask picks; the last operand gives the others.",
    .example = "%v = vector.maskedload %m[%i], %mask, %zero : memref<7xf32>, vector<8xi1>, "
               "vector<8xf32> into vector<8xf32>",
    .traits = OP_READS,
    .operands = {T_MEMREF, T_INDEX | T_VARIADIC, T_VECTOR, T_VECTOR},
    .results = {T_VECTOR},
    .format = " $operand[$operands], $operand, $operand$attrs : $type(0), $type(-2), $type(-1) "
              "into $result",
    .verify = verify_access,
};

const OpInfo VECTOR_MASKEDSTORE = {
    .name = "vector.maskedstore",
    .summary = "Writes only the lanes that the mask picks.",
    .example = "vector.maskedstore %m[%i], %mask, %v : memref<7xf32>, vector<8xi1>, vector<8xf32>",
    .operands = {T_MEMREF, T_INDEX | T_VARIADIC, T_VECTOR, T_VECTOR},
    .format = " $operand[$operands], $operand, $operand$attrs : $type(0), $type(-2), $type(-1)",
    .verify = verify_access,
};

static void verify_mask(Check *check, const Op *op) {
  const Type *type = op_result(op)->type;
  check_that(
      check,
      type->kind == TYPE_UNKNOWN ||
          (type->element->width == 1 && op_attr(op, "mask_dim_sizes")->count == MAX(type->rank, 1)),
      "needs a vector of i1, and a size for each of its dimensions");
}

const OpInfo VECTOR_CONSTANT_MASK = {
    .name = "vector.constant_mask",
    .summary = "A mask that picks the first lanes.",
    .example = "%mask = vector.constant_mask [7] : vector<8xi1>",
    .traits = OP_PURE,
    .results = {T_VECTOR},
    .attrs = ATTRS(REQUIRED("mask_dim_sizes", ATTR_INTEGERS)),
    .format = " $integers(mask_dim_sizes)$attrs : $result",
    .verify = verify_mask,
};

static void verify_create_mask(Check *check, const Op *op) {
  const Type *type = op_result(op)->type;
  check_that(check,
             type->kind == TYPE_UNKNOWN ||
                 (type->element->width == 1 && op->operand_count == MAX(type->rank, 1)),
             "needs a vector of i1, and a size for each of its dimensions");
}

const OpInfo VECTOR_CREATE_MASK = {
    .name = "vector.create_mask",
    .summary = "A mask that picks as many lanes as the operands say.",
    .example = "%mask = vector.create_mask %n : vector<8xi1>",
    .traits = OP_PURE,
    .operands = {T_INDEX | T_VARIADIC},
    .results = {T_VECTOR},
    .format = " $operands$attrs : $result",
    .verify = verify_create_mask,
};

static void read_broadcast(Reader *reader, Draft *draft) {
  format_read(reader, draft, draft->has_old_name ? "$operand$attrs : $result" : FORMAT_CAST);
  if (!draft->has_old_name || reader->failed)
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
    .operands = {T_INTEGER | T_INDEX | T_FLOAT | T_VECTOR},
    .results = {T_VECTOR},
    .format = FORMAT_CAST,
    .read = read_broadcast,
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
    .operands = {T_VECTOR},
    .results = {T_VECTOR},
    .attrs = ATTRS(REQUIRED("permutation", ATTR_INTEGERS)),
    .format = " $operand, $integers(permutation)$attrs : $type(0) to $result",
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
    .operands = {T_VECTOR},
    .results = {T_VECTOR},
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

static void read_outer_product(Reader *reader, Draft *draft) {
  format_read(reader, draft, draft->info->format);
  draft_add_result(draft, type_unknown(reader->builder.context));
}

static bool has_other_kind(const Op *op) {
  return op_attr(op, "kind") != NULL;
}

static void verify_outer_product(Check *check, const Op *op) {
  const Type *a = op_operand_type(op, 0), *b = op_operand_type(op, 1);
  check_that(check,
             op_has_unknown_type(op) ||
                 (a->rank == 1 && (b == a->element || (b->rank == 1 && b->element == a->element))),
             "cannot multiply %s and %s", a->name, b->name);
  if (check_that(check, op->operand_count <= 3, "adds to at most one vector") &&
      op->operand_count == 3)
    check_type(check, "what it adds to", op_operand_type(op, 2), op_result(op)->type);
}

const OpInfo VECTOR_OUTERPRODUCT = {
    .name = "vector.outerproduct",
    .summary = "Each lane of one vector times each of another, added to a third if there is one.",
    .example = "%c = vector.outerproduct %a, %a : vector<8xf32>, vector<8xf32>",
    .traits = OP_PURE,
    .operands = {T_VECTOR, T_VECTOR | T_INTEGER | T_INDEX | T_FLOAT, T_VECTOR | T_VARIADIC},
    .results = {T_VECTOR},
    .attrs = ATTRS(DEFAULTED("kind", "#vector.kind<add>")),
    .format = " $operands$attrs : $type(0), $type(1)",
    .read = read_outer_product,
    .is_variant = has_other_kind,
    .result_type = outer_product_type,
    .verify = verify_outer_product,
};

static void verify_fma(Check *check, const Op *op) {
  check_that(check, type_is_in_class(op_result(op)->type, T_FLOAT | T_ELEMENTWISE),
             "needs vectors of floats");
}

const OpInfo VECTOR_FMA = {
    .name = "vector.fma",
    .summary =
        "a * b + c in each lane: one instruction, and one rounding, where the processor has it.",
    .example = "%d = vector.fma %a, %b, %c : vector<8xf32>",
    .traits = OP_PURE | OP_SAME_TYPE,
    .operands = {T_VECTOR, T_VECTOR, T_VECTOR},
    .results = {T_VECTOR},
    .format = " $operand, $operand, $operand$attrs : $same",
    .verify = verify_fma,
};

static void read_lane_access(Reader *reader, Draft *draft) {
  bool inserts = draft->info == &VECTOR_INSERT;
  format_read(reader, draft, inserts ? "$operand, $operand" : "$operand");
  draft_set(draft, "static_position", read_integers(reader, 64, draft));
  format_read(reader, draft,
              inserts ? "$attrs : $type(0) into $result" : "$attrs : $result from $type(0)");
}

static bool has_dynamic_lane(const Op *op) {
  return op->operand_count > 1u + op_is(op, &VECTOR_INSERT);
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
    .summary = "One lane.",
    .example = "%x = vector.extract %v[0] : f32 from vector<8xf32>",
    .traits = OP_PURE,
    .operands = {T_VECTOR, T_INDEX | T_VARIADIC},
    .results = {T_ANY},
    .attrs = ATTRS(REQUIRED("static_position", ATTR_INTEGERS)),
    .format = " $operand$integers(static_position)$attrs : $result from $type(0)",
    .read = read_lane_access,
    .needs_generic_form = has_dynamic_lane,
    .verify = verify_lane_access,
};

const OpInfo VECTOR_INSERT = {
    .name = "vector.insert",
    .summary = "A vector like another, but for one lane.",
    .example = "%w = vector.insert %x, %v [0] : f32 into vector<8xf32>",
    .traits = OP_PURE,
    .operands = {T_ANY, T_VECTOR, T_INDEX | T_VARIADIC},
    .results = {T_VECTOR},
    .attrs = ATTRS(REQUIRED("static_position", ATTR_INTEGERS)),
    .format = " $operand, $operand $integers(static_position)$attrs : $type(0) into $result",
    .read = read_lane_access,
    .needs_generic_form = has_dynamic_lane,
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
               mask->integers[i] >= -1 &&
                   mask->integers[i] < (a->rank ? a->dims[0] + b->dims[0] : 2),
               "picks a lane that its operands do not have");
}

const OpInfo VECTOR_SHUFFLE = {
    .name = "vector.shuffle",
    .summary = "Picks lanes from two vectors, which are numbered as one.",
    .example = "%c = vector.shuffle %a, %b [0, 2] : vector<2xf32>, vector<2xf32>",
    .traits = OP_PURE,
    .operands = {T_VECTOR, T_VECTOR},
    .results = {T_VECTOR},
    .attrs = ATTRS(REQUIRED("mask", ATTR_INTEGERS)),
    .format = " $operand, $operand $integers(mask)$attrs : $type(0), $type(1)",
    .result_type = shuffle_result_type,
    .verify = shuffle_verify,
};

static void read_reduction(Reader *reader, Draft *draft) {
  read_keyword(reader, draft, "kind");
  format_read(reader, draft, ", $operands$flags$attrs : $type(0) into $result");
}

static void print_reduction(Printer *printer, const Op *op) {
  text_printf(printer->out, " <%.*s>", STR_ARG(vector_keyword(op, "kind", "")));
  format_print(printer, op, ", $operands");
  print_attrs(printer, op, " ", "kind");
  format_print(printer, op, " : $type(0) into $result");
}

static void verify_reduction(Check *check, const Op *op) {
  static const char KINDS[] =
      "add mul and or xor minui minsi minnumf minimumf maxui maxsi maxnumf maximumf";
  check_that(check, str_is_one_of(vector_keyword(op, "kind", ""), KINDS),
             "needs one of the kinds: %s", KINDS);
  check_that(check, op->operand_count <= 2, "takes a vector and at most one starting value");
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
    .operands = {T_VECTOR, T_ANY | T_VARIADIC},
    .results = {T_INTEGER | T_INDEX | T_FLOAT},
    .attrs = ATTRS(REQUIRED("kind", ATTR_OPAQUE), FASTMATH),
    .read = read_reduction,
    .print = print_reduction,
    .verify = verify_reduction,
};

static void read_print(Reader *reader, Draft *draft) {
  format_read(reader, draft, "$typed_operands");
  if (reader_accept_word(reader, "str"))
    draft_set(draft, "stringLiteral", read_string(reader));
  if (reader_accept_word(reader, "punctuation"))
    read_keyword(reader, draft, "punctuation");
  read_attrs(reader, draft);
}

static void print_print(Printer *printer, const Op *op) {
  format_print(printer, op,
               op_attr(op, "stringLiteral") ? " str $attr(stringLiteral)" : "$typed_operands");
  // With nothing after its name, MLIR would take the next op's result for its operand.
  if (op_attr(op, "punctuation") || (!op->operand_count && !op_attr(op, "stringLiteral")))
    text_printf(printer->out, " punctuation <%.*s>",
                STR_ARG(vector_keyword(op, "punctuation", "newline")));
  print_attrs(printer, op, " ", "stringLiteral punctuation");
}

static void verify_print(Check *check, const Op *op) {
  check_that(check, op->operand_count + (op_attr(op, "stringLiteral") != NULL) <= 1,
             "prints one value or one string");
  check_that(check,
             str_is_one_of(vector_keyword(op, "punctuation", "newline"),
                           "newline comma open close no_punctuation"),
             "needs its punctuation to be newline, comma, open, close or no_punctuation");
}

const OpInfo VECTOR_PRINT = {
    .name = "vector.print",
    .summary = "Prints a number or a vector and a newline, or a string as it is.",
    .example = "vector.print %x : f32",
    .operands = {T_INTEGER | T_INDEX | T_FLOAT | T_VECTOR | T_VARIADIC},
    .attrs = ATTRS(DEFAULTED("punctuation", "#vector.punctuation<newline>"),
                   OPTIONAL("stringLiteral", ATTR_STRING)),
    .read = read_print,
    .print = print_print,
    .verify = verify_print,
};

const Dialect VECTOR_DIALECT = {"vector", "The processor's vector registers.", OP_TABLE(VECTOR_OPS),
                                false};
