#include "dialects/index.h"

#include "dialects/arith.h"
#include "ir/text/reader.h"
#include "ir/verifier.h"

#define X(twin, mnemonic, what)                                                               \
  static const OpInfo INDEX_##twin = {.name = "index." mnemonic,                              \
                                      .summary = (what),                                      \
                                      .example = "%c = index." mnemonic " %a, %b",            \
                                      .traits = OP_PURE,                                      \
                                      .operands =                                             \
                                          FIELDS(ONE("lhs", &T_INDEX), ONE("rhs", &T_INDEX)), \
                                      .results = RESULT(&T_INDEX),                            \
                                      .format = "$lhs `,` $rhs attr-dict",                    \
                                      .may_be_foreign = true,                                 \
                                      .data = &ARITH_##twin};
INDEX_ARITHMETIC(X)
#undef X

static const Attr *read_number(Reader *reader, const AttrInfo *info) {
  (void)info;
  return attr_integer(reader->builder.arena, type_index(reader->builder.context),
                      read_integer(reader));
}

static void print_number(Text *out, const Attr *attr, const AttrInfo *info) {
  (void)info;
  text_add_integer(out, attr->number.integer);
}

static const AttrInfo NUMBER = {ATTR_INTEGER, .read = read_number, .print = print_number};

// `true`, or a number of one bit.
static const Attr *read_truth(Reader *reader, const AttrInfo *info) {
  (void)info;
  return read_attr_of_type(reader, type_integer(reader->builder.context, 1));
}

static const AttrInfo TRUTH = {ATTR_INTEGER, .read = read_truth};

#define CONSTANT(id, mnemonic, what, shown, type, attr)           \
  const OpInfo id = {.name = "index." mnemonic,                   \
                     .summary = (what),                           \
                     .example = "%c = index." mnemonic " " shown, \
                     .traits = OP_PURE | OP_CONSTANT,             \
                     .results = RESULT(type),                     \
                     .attrs = ATTRS(REQUIRED("value", attr)),     \
                     .format = "attr-dict $value",                \
                     .may_be_foreign = true,                      \
                     .data = &ARITH_CONSTANT,                     \
                     .verify = constant_verify}

CONSTANT(INDEX_CONSTANT, "constant", "A number.", "4", &T_INDEX, &NUMBER);
CONSTANT(INDEX_BOOL_CONSTANT, "bool.constant", "True or false.", "true", &T_BOOL, &TRUTH);

// MLIR spells it `#index<cmp_predicate slt>`, which we keep as text.
#define BEFORE_PREDICATE "#index<cmp_predicate "

static Str predicate_word(const Attr *attr) {
  return str_starts_with(attr->string, BEFORE_PREDICATE)
             ? str_slice(attr->string, strlen(BEFORE_PREDICATE), attr->string.length - 1)
             : str_from("");
}

int64_t index_predicate(const Op *op) {
  const char *words = INTEGER_PREDICATES;
  int64_t number = 0;
  for (Str word; (word = str_next_word(&words)).length; number++)
    if (str_equal(word, predicate_word(op_attr(op, "pred"))))
      return number;
  return -1;
}

static const Attr *read_predicate(Reader *reader, const AttrInfo *info) {
  (void)info;
  Str word = reader_text(reader);
  if (!str_is_one_of(word, INTEGER_PREDICATES))
    reader_expected(reader, "one of: " INTEGER_PREDICATES);
  reader_advance(reader);
  Arena *arena = reader->builder.arena;
  return attr_text(arena, ATTR_OPAQUE,
                   str_from(arena_printf(arena, BEFORE_PREDICATE "%.*s>", STR_ARG(word))));
}

static void print_predicate(Text *out, const Attr *attr, const AttrInfo *info) {
  (void)info;
  text_add_str(out, predicate_word(attr));
}

static const AttrInfo PREDICATE = {ATTR_OPAQUE, .read = read_predicate, .print = print_predicate};

static void verify_comparison(Check *check, const Op *op) {
  check_that(check, index_predicate(op) >= 0, "needs one of the predicates " INTEGER_PREDICATES);
}

const OpInfo INDEX_CMP = {
    .name = "index.cmp",
    .summary = "Compares.",
    .example = "%c = index.cmp slt(%a, %b)",
    .traits = OP_PURE,
    .operands = FIELDS(ONE("lhs", &T_INDEX), ONE("rhs", &T_INDEX)),
    .results = RESULT(&T_BOOL),
    .attrs = ATTRS(REQUIRED("pred", &PREDICATE)),
    .format = "$pred `(` $lhs `,` $rhs `)` attr-dict",
    .may_be_foreign = true,
    .data = &ARITH_CMPI,
    .verify = verify_comparison,
};

static void verify_cast(Check *check, const Op *op) {
  check_that(check,
             op_has_unknown_type(op) || (op_operand_type(op, 0)->kind == TYPE_INDEX) !=
                                            (op_result(op)->type->kind == TYPE_INDEX),
             "needs index on exactly one side");
}

#define CAST(id, mnemonic, what, twin)                                                \
  const OpInfo id = {.name = "index." mnemonic,                                       \
                     .summary = (what),                                               \
                     .example = "%b = index." mnemonic " %a : index to i32",          \
                     .traits = OP_PURE,                                               \
                     .operands = FIELDS(ONE("source", ANY_OF(&T_INTEGER, &T_INDEX))), \
                     .results = RESULT(ANY_OF(&T_INTEGER, &T_INDEX)),                 \
                     .format = FORMAT_CAST,                                           \
                     .may_be_foreign = true,                                          \
                     .data = &(twin),                                                 \
                     .verify = verify_cast}

CAST(INDEX_CASTS, "casts", "Between index and a signed integer.", ARITH_INDEX_CAST);
CAST(INDEX_CASTU, "castu", "Between index and an unsigned integer.", ARITH_INDEX_CASTUI);

const OpInfo INDEX_SIZEOF = {
    .name = "index.sizeof",
    .summary = "The number of bits in an index.",
    .example = "%bits = index.sizeof",
    .traits = OP_PURE,
    .results = RESULT(&T_INDEX),
    .format = "attr-dict",
    .may_be_foreign = true,
    .data = &ARITH_CONSTANT,
};

#define X(twin, mnemonic, what) &INDEX_##twin,
const Dialect INDEX_DIALECT = {
    .name = "index",
    .summary = "Arithmetic on indices.",
    .ops = (const OpInfo *const[]){INDEX_OPS(OP_ADDRESS) INDEX_ARITHMETIC(X) NULL},
};
