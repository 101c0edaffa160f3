#include "dialects/arith_fold.h"
#include "ir/text/format.h"
#include "ir/text/printer.h"
#include "ir/text/reader.h"
#include "ir/verifier.h"

enum {
  T_INTEGERS = T_INTEGER | T_INDEX | T_ELEMENTWISE,
  T_FIXED_INTEGERS = T_INTEGER | T_ELEMENTWISE,
  T_FLOATS = T_FLOAT | T_ELEMENTWISE,
};

#define OVERFLOW DEFAULTED("overflowFlags", "#arith.overflow<none>")

Value *build_constant(Builder *builder, const Attr *value) {
  return build_value_with(builder, &ARITH_CONSTANT, value->type, NO_VALUES,
                          NAMED({"value", value}));
}

Value *build_index(Builder *builder, int64_t value) {
  return build_constant(builder, attr_integer(builder->arena, type_index(builder->context), value));
}

Value *build_zero(Builder *builder, const Type *type) {
  static const Number ZERO = {0};
  return build_constant(builder, type_is_shaped(type) ? attr_dense(builder->arena, type, &ZERO, 1)
                                                      : attr_number(builder->arena, type, ZERO));
}

Value *build_arithmetic(Builder *builder, char sign, Value *a, Value *b) {
  static const OpInfo *const FLOATS[] = {&ARITH_ADDF, &ARITH_SUBF, &ARITH_MULF, &ARITH_DIVF};
  static const OpInfo *const INTEGERS[] = {&ARITH_ADDI, &ARITH_SUBI, &ARITH_MULI, &ARITH_DIVSI};
  size_t which = strcspn("+-*/", (char[]){sign, '\0'});
  if (type_scalar(a->type)->kind == TYPE_FLOAT)
    return build_value(builder, FLOATS[which], NULL, VALUES(a, b));
  return build_folded(builder, INTEGERS[which], NULL, VALUES(a, b));
}

Value *build_comparison(Builder *builder, Predicate predicate, Value *a, Value *b) {
  return build_value_with(builder, &ARITH_CMPI, NULL, VALUES(a, b),
                          NAMED({"predicate", build_i64_attr(builder, predicate)}));
}

Value *build_number_cast(Builder *builder, Value *value, const Type *type) {
  const Type *from = value->type;
  if (from == type || !type_is_number(from) || !type_is_number(type))
    return value;
  bool from_float = from->kind == TYPE_FLOAT, to_float = type->kind == TYPE_FLOAT;
  bool has_index = from->kind == TYPE_INDEX || type->kind == TYPE_INDEX;
  if (has_index && (from_float || to_float))
    return build_number_cast(
        builder, build_number_cast(builder, value, type_integer(builder->context, 64)), type);
  const OpInfo *cast = has_index                   ? &ARITH_INDEX_CAST
                       : from_float != to_float    ? (to_float ? &ARITH_SITOFP : &ARITH_FPTOSI)
                       : from->width < type->width ? (to_float ? &ARITH_EXTF : &ARITH_EXTSI)
                                                   : (to_float ? &ARITH_TRUNCF : &ARITH_TRUNCI);
  return build_value(builder, cast, type, VALUES(value));
}

void constant_verify(Check *check, const Op *op) {
  const Attr *value = op_attr(op, "value");
  if (check_that(check, value->type && value->kind != ATTR_TYPE && value->kind != ATTR_INTEGERS,
                 "needs a number or a dense value"))
    check_type(check, "result", op_result(op)->type, value->type);
}

static void name_constant(Text *out, const Op *op) {
  const Attr *value = op_attr(op, "value");
  if (value->kind != ATTR_INTEGER) {
    text_add(out, "cst");
  } else if (value->type->width == 1) {
    text_add(out, value->number.integer ? "true" : "false");
  } else {
    text_add_char(out, 'c');
    text_add_integer(out, value->number.integer);
    if (value->type->kind != TYPE_INDEX)
      text_printf(out, "_%s", value->type->name);
  }
}

const OpInfo ARITH_CONSTANT = {
    .name = "arith.constant",
    .old_names = "constant",
    .summary = "A number, or a vector or tensor of given numbers.",
    .example = "%half = arith.constant 0.5 : f32",
    .traits = OP_PURE | OP_CONSTANT,
    .results = {T_ANY},
    .attrs = ATTRS(REQUIRED("value", ATTR_ANY)),
    .format = FORMAT_CONSTANT,
    .name_result = name_constant,
    .verify = constant_verify,
};

#define BINARY(id, mnemonic, old, what, type, class, flags, folder)            \
  const OpInfo id = {.name = "arith." mnemonic,                                \
                     .old_names = (old),                                       \
                     .summary = (what),                                        \
                     .example = "%c = arith." mnemonic " %a, %b : " type,      \
                     .traits = OP_PURE | OP_SAME_TYPE,                         \
                     .operands = {class, class},                               \
                     .results = {class},                                       \
                     .attrs = ATTRS(flags),                                    \
                     .format = " $operand, $operand$hint$flags$attrs : $same", \
                     .fold = (folder)}
#define ON_INTEGERS(id, mnemonic, old, what) \
  BINARY(id, mnemonic, old, what, "i32", T_INTEGERS, OVERFLOW, arith_fold_integers)
#define ON_FLOATS(id, mnemonic, old, what) \
  BINARY(id, mnemonic, old, what, "f32", T_FLOATS, FASTMATH, arith_fold_floats)

ON_INTEGERS(ARITH_ADDI, "addi", "addi", "Adds integers, wrapping around.");
ON_INTEGERS(ARITH_SUBI, "subi", "subi", "Subtracts integers, wrapping around.");
ON_INTEGERS(ARITH_MULI, "muli", "muli", "Multiplies integers, wrapping around.");
ON_INTEGERS(ARITH_DIVSI, "divsi", "divi_signed", "Divides signed integers, rounding toward zero.");
ON_INTEGERS(ARITH_DIVUI, "divui", "divi_unsigned", "Divides unsigned integers.");
ON_INTEGERS(ARITH_REMSI, "remsi", "remi_signed", "The remainder of a signed division.");
ON_INTEGERS(ARITH_REMUI, "remui", "remi_unsigned", "The remainder of an unsigned division.");
ON_INTEGERS(ARITH_CEILDIVSI, "ceildivsi", "ceildivi_signed",
            "Divides signed integers, rounding up.");
ON_INTEGERS(ARITH_FLOORDIVSI, "floordivsi", "floordivi_signed",
            "Divides signed integers, rounding down.");
ON_INTEGERS(ARITH_ANDI, "andi", "and", "Bitwise and.");
ON_INTEGERS(ARITH_ORI, "ori", "or", "Bitwise or.");
ON_INTEGERS(ARITH_XORI, "xori", "xor", "Bitwise exclusive or.");
ON_INTEGERS(ARITH_SHLI, "shli", "shift_left", "Shifts left.");
ON_INTEGERS(ARITH_SHRSI, "shrsi", "shift_right_signed", "Shifts right, keeping the sign.");
ON_INTEGERS(ARITH_SHRUI, "shrui", "shift_right_unsigned", "Shifts right, filling with zeros.");
ON_INTEGERS(ARITH_MAXSI, "maxsi", "maxsi", "The larger of two signed integers.");
ON_INTEGERS(ARITH_MINSI, "minsi", "minsi", "The smaller of two signed integers.");
ON_INTEGERS(ARITH_MAXUI, "maxui", "maxui", "The larger of two unsigned integers.");
ON_INTEGERS(ARITH_MINUI, "minui", "minui", "The smaller of two unsigned integers.");
ON_FLOATS(ARITH_ADDF, "addf", "addf", "Adds floats.");
ON_FLOATS(ARITH_SUBF, "subf", "subf", "Subtracts floats.");
ON_FLOATS(ARITH_MULF, "mulf", "mulf", "Multiplies floats.");
ON_FLOATS(ARITH_DIVF, "divf", "divf", "Divides floats.");
ON_FLOATS(ARITH_REMF, "remf", "remf", "The remainder of a division of floats.");
ON_FLOATS(ARITH_MAXIMUMF, "maximumf", "maxf arith.maxf", "The larger float; NaN if either is.");
ON_FLOATS(ARITH_MINIMUMF, "minimumf", "minf arith.minf", "The smaller float; NaN if either is.");
ON_FLOATS(ARITH_MAXNUMF, "maxnumf", NULL, "The larger float, ignoring a NaN.");
ON_FLOATS(ARITH_MINNUMF, "minnumf", NULL, "The smaller float, ignoring a NaN.");

const OpInfo ARITH_NEGF = {
    .name = "arith.negf",
    .old_names = "negf",
    .summary = "Negates a float.",
    .example = "%b = arith.negf %a : f32",
    .traits = OP_PURE | OP_SAME_TYPE,
    .operands = {T_FLOATS},
    .results = {T_FLOATS},
    .attrs = ATTRS(FASTMATH),
    .format = " $operand$flags$attrs : $same",
};

void comparison_verify(Check *check, const Op *op) {
  int64_t predicate = op_integer_attr(op, "predicate", 0), count = 1;
  for (const char *c = op->info->keywords; *c; c++)
    count += *c == ' ';
  check_that(check, predicate >= 0 && predicate < count, "has no predicate %lld",
             (long long)predicate);
  check_type(check, "operand #1", op_operand_type(op, 1), op_operand_type(op, 0));
}

const Type *comparison_result_type(Context *context, const Op *op) {
  const Type *type = op_operand_type(op, 0);
  return type->kind == TYPE_UNKNOWN ? NULL
                                    : type_with_element(context, type, type_integer(context, 1));
}

#define COMPARISON(id, mnemonic, what, shown, class, predicates, folder)                          \
  const OpInfo id = {.name = "arith." mnemonic,                                                   \
                     .old_names = (mnemonic),                                                     \
                     .summary = (what),                                                           \
                     .example = "%c = arith." mnemonic shown,                                     \
                     .traits = OP_PURE,                                                           \
                     .operands = {class, class},                                                  \
                     .results = {T_BOOL | T_ELEMENTWISE},                                         \
                     .attrs = ATTRS(REQUIRED("predicate", ATTR_INTEGER), FASTMATH),               \
                     .format = " $keyword(predicate), $operand, $operand$flags$attrs : $type(0)", \
                     .keywords = (predicates),                                                    \
                     .result_type = comparison_result_type,                                       \
                     .verify = comparison_verify,                                                 \
                     .fold = (folder)}

COMPARISON(ARITH_CMPI, "cmpi", "Compares integers.", " slt, %a, %b : i32", T_INTEGERS,
           INTEGER_PREDICATES, arith_fold_comparison);
COMPARISON(ARITH_CMPF, "cmpf", "Compares floats.", " olt, %a, %b : f32", T_FLOATS,
           "false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true", NULL);

void select_verify(Check *check, const Op *op) {
  const Type *condition = op_operand_type(op, 0), *type = op_result(op)->type;
  check_type(check, "operand #1", op_operand_type(op, 1), type);
  check_type(check, "operand #2", op_operand_type(op, 2), type);
  if (type_is_shaped(condition))
    check_type(check, "the condition", condition,
               type_with_element(check->context, type, condition->element));
}

// The condition's type is written only when it is not a plain i1.
static void read_select(Reader *reader, Draft *draft) {
  format_read(reader, draft, "$operand, $operand, $operand$attrs :");
  const Type *condition = type_integer(reader->builder.context, 1), *type = read_type(reader);
  if (reader_accept(reader, ',')) {
    condition = type;
    type = read_type(reader);
  }
  for (size_t i = 0; i < 3; i++)
    draft_type_operand(reader, draft, i, i ? type : condition);
  draft_add_result(draft, type);
}

static void print_select(Printer *printer, const Op *op) {
  format_print(printer, op,
               type_is_shaped(op_operand_type(op, 0))
                   ? " $operand, $operand, $operand$attrs : $type(0), $result"
                   : " $operand, $operand, $operand$attrs : $result");
}

const OpInfo ARITH_SELECT = {
    .name = "arith.select",
    .old_names = "select",
    .summary = "The second operand where the first is true, else the third.",
    .example = "%c = arith.select %condition, %a, %b : f32",
    .traits = OP_PURE,
    .operands = {T_BOOL | T_ELEMENTWISE, T_ANY, T_ANY},
    .results = {T_ANY},
    .read = read_select,
    .print = print_select,
    .verify = select_verify,
    .fold = arith_fold_select,
};

void cast_verify(Check *check, const Op *op) {
  const Type *from = op_operand_type(op, 0), *to = op_result(op)->type;
  const Type *a = type_scalar(from), *b = type_scalar(to);
  const char *name = op->info->name;
  if (from->kind == TYPE_UNKNOWN || to->kind == TYPE_UNKNOWN)
    return;
  bool valid = type_with_element(check->context, from, b) == to;
  if (strstr(name, "ext"))
    valid &= a->width < b->width;
  else if (strstr(name, "trunc"))
    valid &= a->width > b->width;
  else if (strstr(name, "index_cast"))
    valid &= (a->kind == TYPE_INDEX) != (b->kind == TYPE_INDEX);
  else if (strstr(name, "bitcast"))
    valid = (valid || op_in_dialect(op, "llvm")) &&
            type_element_count(from) * a->width == type_element_count(to) * b->width;
  check_that(check, valid, "cannot cast %s to %s", from->name, to->name);
}

static void read_cast(Reader *reader, Draft *draft) {
  Str mode = str_range(reader->text, reader_peek(reader, 1)->range);
  if (!str_is_one_of(mode, "to_nearest_even to_nearest_away downward upward toward_zero") ||
      !read_opaque_if_ahead(reader, draft, arena_string(draft->scratch, mode)))
    format_read(reader, draft, draft->info->format);
}

#define CAST(id, mnemonic, old, what, shown, from, to, folder)         \
  const OpInfo id = {.name = "arith." mnemonic,                        \
                     .old_names = (old),                               \
                     .summary = (what),                                \
                     .example = "%b = arith." mnemonic " %a : " shown, \
                     .traits = OP_PURE,                                \
                     .operands = {from},                               \
                     .results = {to},                                  \
                     .attrs = ATTRS(FASTMATH, OVERFLOW),               \
                     .format = FORMAT_CAST,                            \
                     .read = read_cast,                                \
                     .verify = cast_verify,                            \
                     .fold = (folder)}

CAST(ARITH_INDEX_CAST, "index_cast", "index_cast", "Between index and a signed integer.",
     "index to i32", T_INTEGERS, T_INTEGERS, arith_fold_signed_cast);
CAST(ARITH_INDEX_CASTUI, "index_castui", NULL, "Between index and an unsigned integer.",
     "index to i32", T_INTEGERS, T_INTEGERS, NULL);
CAST(ARITH_EXTSI, "extsi", "sexti", "Widens a signed integer.", "i32 to i64", T_FIXED_INTEGERS,
     T_FIXED_INTEGERS, arith_fold_signed_cast);
CAST(ARITH_EXTUI, "extui", "zexti", "Widens an unsigned integer.", "i32 to i64", T_FIXED_INTEGERS,
     T_FIXED_INTEGERS, NULL);
CAST(ARITH_TRUNCI, "trunci", "trunci", "Keeps the low bits of an integer.", "i64 to i32",
     T_FIXED_INTEGERS, T_FIXED_INTEGERS, arith_fold_signed_cast);
CAST(ARITH_EXTF, "extf", "fpext", "Widens a float.", "f32 to f64", T_FLOATS, T_FLOATS, NULL);
CAST(ARITH_TRUNCF, "truncf", "fptrunc", "Rounds a float to a narrower one.", "f64 to f32", T_FLOATS,
     T_FLOATS, NULL);
CAST(ARITH_SITOFP, "sitofp", "sitofp", "From a signed integer to a float.", "i32 to f32",
     T_FIXED_INTEGERS, T_FLOATS, NULL);
CAST(ARITH_UITOFP, "uitofp", "uitofp", "From an unsigned integer to a float.", "i32 to f32",
     T_FIXED_INTEGERS, T_FLOATS, NULL);
CAST(ARITH_FPTOSI, "fptosi", "fptosi", "From a float to a signed integer, toward zero.",
     "f32 to i32", T_FLOATS, T_FIXED_INTEGERS, NULL);
CAST(ARITH_FPTOUI, "fptoui", "fptoui", "From a float to an unsigned integer, toward zero.",
     "f32 to i32", T_FLOATS, T_FIXED_INTEGERS, NULL);
CAST(ARITH_BITCAST, "bitcast", "bitcast", "The same bits as another type.", "f32 to i32",
     T_FIXED_INTEGERS | T_FLOAT, T_FIXED_INTEGERS | T_FLOAT, NULL);

const Dialect ARITH_DIALECT = {"arith", "Arithmetic on numbers, and element by element on vectors.",
                               OP_TABLE(ARITH_OPS), false};
