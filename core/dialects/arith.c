#include "dialects/arith_fold.h"
#include "ir/text/format.h"

#include "ir/verifier.h"

const AttrInfo ARITH_FASTMATH = {ATTR_DIALECT, .name = "#arith.fastmath"};
static const AttrInfo ARITH_OVERFLOW = {ATTR_DIALECT, .name = "#arith.overflow"};

#define OVERFLOW DEFAULTED("overflowFlags", &ARITH_OVERFLOW, "#arith.overflow<none>")
#define FORMAT_OVERFLOW " (`overflow` `` $overflowFlags^)?"

Value *build_constant(Builder *builder, const Attr *value) {
  return build_value_with(builder, &ARITH_CONSTANT, value->type, NO_VALUES,
                          NAMED({"value", value}));
}

Value *build_index(Builder *builder, int64_t value) {
  return build_constant(builder, attr_integer(builder->arena, type_index(builder->context), value));
}

static Value *build_number(Builder *builder, const Type *type, Number number) {
  const Number *element = ARENA_COPY(builder->arena, &number, 1);
  return build_constant(builder, type_is_shaped(type)
                                     ? attr_dense(builder->arena, type, element, 1)
                                     : attr_number(builder->arena, type, *element));
}

Value *build_float(Builder *builder, const Type *type, double number) {
  return build_number(builder, type, (Number){.real = number});
}

Value *build_integer(Builder *builder, const Type *type, int64_t number) {
  return build_number(builder, type, number_fit(type_scalar(type), (Number){number}));
}

Value *build_zero(Builder *builder, const Type *type) {
  return build_float(builder, type, 0); // whose bits are an integer's zero too
}

Value *build_float_comparison(Builder *builder, const char *predicate, Value *a, Value *b) {
  const Attr *code = attr_from_case(builder->context, builder->arena,
                                    ARITH_CMPF.attrs.items[0].info, str_from(predicate));
  return build_value_with(builder, &ARITH_CMPF, NULL, VALUES(a, b), NAMED({"predicate", code}));
}

bool op_has_fastmath(const Op *op, const char *flag) {
  const Attr *flags = op_attr(op, "fastmath");
  return flags && flags->kind == ATTR_DIALECT &&
         (str_find(flags->string, flag) < flags->string.length ||
          str_find(flags->string, "fast") < flags->string.length);
}

void op_allow_fastmath(Builder *builder, Op *op, const char *flag) {
  rewrite_set_attr(builder, op, "fastmath",
                   attr_of_dialect(builder->arena, &ARITH_FASTMATH, str_from(flag)));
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

Value *build_select(Builder *builder, Value *condition, Value *a, Value *b) {
  return build_value(builder, &ARITH_SELECT, a->type, VALUES(condition, a, b));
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
    .results = RESULT(&T_ANY),
    .attrs = ATTRS(REQUIRED("value", &A_ANY)),
    .format = FORMAT_CONSTANT,
    .name_result = name_constant,
    .verify = constant_verify,
};

#define BINARY(id, mnemonic, old, what, type, class, flags, folder, ...)       \
  const OpInfo id = {.name = "arith." mnemonic,                                \
                     .old_names = (old),                                       \
                     .summary = (what),                                        \
                     .example = "%c = arith." mnemonic " %a, %b : " type,      \
                     .traits = OP_PURE | OP_SAME_TYPE | OP_ELEMENTWISE,        \
                     .operands = FIELDS(ONE("lhs", class), ONE("rhs", class)), \
                     .results = RESULT(class),                                 \
                     .attrs = ATTRS(__VA_ARGS__),                              \
                     .format = "$lhs `,` $rhs" flags FORMAT_RESULT,            \
                     .rules = RULES({"fold-arithmetic", .fold = (folder)})}
#define ON_INTEGERS(id, mnemonic, old, what)                                                   \
  BINARY(id, mnemonic, old, what, "i32", &T_INTEGERS, " (`exact` $isExact^)?" FORMAT_OVERFLOW, \
         arith_fold_integers, OVERFLOW, OPTIONAL("isExact", &A_UNIT))
#define ON_FLOATS(id, mnemonic, old, what) \
  BINARY(id, mnemonic, old, what, "f32", &T_FLOATS, FORMAT_FASTMATH, arith_fold_floats, FASTMATH)

ON_INTEGERS(ARITH_ADDI, "addi", "addi", "Adds integers, wrapping around.");
ON_INTEGERS(ARITH_SUBI, "subi", "subi", "Subtracts integers, wrapping around.");
ON_INTEGERS(ARITH_MULI, "muli", "muli", "Multiplies integers, wrapping around.");
ON_INTEGERS(ARITH_DIVSI, "divsi", "divi_signed", "Divides signed integers, rounding toward zero.");
ON_INTEGERS(ARITH_DIVUI, "divui", "divi_unsigned", "Divides unsigned integers.");
ON_INTEGERS(ARITH_REMSI, "remsi", "remi_signed", "The remainder of a signed division.");
ON_INTEGERS(ARITH_REMUI, "remui", "remi_unsigned", "The remainder of an unsigned division.");
ON_INTEGERS(ARITH_CEILDIVSI, "ceildivsi", "ceildivi_signed",
            "Divides signed integers, rounding up.");
ON_INTEGERS(ARITH_CEILDIVUI, "ceildivui", NULL, "Divides unsigned integers, rounding up.");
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
    .traits = OP_PURE | OP_SAME_TYPE | OP_ELEMENTWISE,
    .operands = FIELDS(ONE("operand", &T_FLOATS)),
    .results = RESULT(&T_FLOATS),
    .attrs = ATTRS(FASTMATH),
    .format = "$operand" FORMAT_FASTMATH FORMAT_RESULT,
};

void comparison_verify(Check *check, const Op *op) {
  check_type(check, "operand #1", op_operand_type(op, 1), op_operand_type(op, 0));
}

const Type *comparison_result_type(Context *context, const Op *op) {
  const Type *type = op_operand_type(op, 0);
  return type->kind == TYPE_UNKNOWN ? NULL
                                    : type_with_element(context, type, type_integer(context, 1));
}

static const AttrInfo INTEGER_PREDICATE = {ATTR_INTEGER, .width = 64, .cases = INTEGER_PREDICATES};
static const AttrInfo FLOAT_PREDICATE = {
    ATTR_INTEGER, .width = 64,
    .cases = "false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true"};

#define COMPARISON(mnemonic, class, flags)                                                \
  .name = "arith." mnemonic, .old_names = (mnemonic), .traits = OP_PURE | OP_ELEMENTWISE, \
  .operands = FIELDS(ONE("lhs", class), ONE("rhs", class)), .results = RESULT(&T_BOOLS),  \
  .format = "$predicate `,` $lhs `,` $rhs" flags " attr-dict `:` type($lhs)",             \
  .result_type = comparison_result_type, .verify = comparison_verify

const OpInfo ARITH_CMPI = {
    COMPARISON("cmpi", &T_INTEGERS, ""),
    .summary = "Compares integers.",
    .example = "%c = arith.cmpi slt, %a, %b : i32",
    .attrs = ATTRS(REQUIRED("predicate", &INTEGER_PREDICATE)),
    .rules = RULES({"compare-constants", .fold = arith_fold_comparison}),
};

const OpInfo ARITH_CMPF = {
    COMPARISON("cmpf", &T_FLOATS, FORMAT_FASTMATH),
    .summary = "Compares floats.",
    .example = "%c = arith.cmpf olt, %a, %b : f32",
    .attrs = ATTRS(REQUIRED("predicate", &FLOAT_PREDICATE), FASTMATH),
};

void select_verify(Check *check, const Op *op) {
  const Type *condition = op_operand_type(op, 0), *type = op_result(op)->type;
  check_type(check, "operand #1", op_operand_type(op, 1), type);
  check_type(check, "operand #2", op_operand_type(op, 2), type);
  if (type_is_shaped(condition))
    check_type(check, "the condition", condition,
               type_with_element(check->context, type, condition->element));
}

// The condition's type is written only when it is not a plain i1.
static void read_select_types(FormatReader *format, const Element *arguments) {
  Reader *reader = format->reader;
  const Type *condition = type_integer(reader->builder.context, 1), *type = read_type(reader);
  if (reader_accept(reader, ',')) {
    condition = type;
    type = read_type(reader);
  }
  format_give_types(format, &arguments[0], TYPES(condition, type, type));
  format_give_types(format, &arguments[1], TYPES(type));
}

static void print_select_types(Printer *printer, const Op *op, const Element *arguments) {
  if (type_is_shaped(op_operand_type(op, 0)))
    text_printf(printer->out, "%s, ", op_operand_type(op, 0)->name);
  format_print_element(printer, op, &arguments[1]);
}

static const Directive SELECT_TYPES = {"SelectTypes", 2, read_select_types,
                                       .print = print_select_types};

const OpInfo ARITH_SELECT = {
    .name = "arith.select",
    .old_names = "select",
    .summary = "The second operand where the first is true, else the third.",
    .example = "%c = arith.select %condition, %a, %b : f32",
    .traits = OP_PURE | OP_ELEMENTWISE,
    .operands =
        FIELDS(ONE("condition", &T_BOOLS), ONE("true_value", &T_ANY), ONE("false_value", &T_ANY)),
    .results = RESULT(&T_ANY),
    .format = "$condition `,` $true_value `,` $false_value attr-dict `:` "
              "custom<SelectTypes>(type(operands), type($result))",
    .verify = select_verify,
    .rules = RULES({"select-on-constant", .fold = arith_fold_select}),
};

void cast_verify(Check *check, const Op *op) {
  const Type *from = op_operand_type(op, 0), *to = op_result(op)->type;
  const Type *a = type_scalar(from), *b = type_scalar(to);

  if (from->kind == TYPE_UNKNOWN || to->kind == TYPE_UNKNOWN)
    return;
  bool valid = type_with_element(check->context, from, b) == to;
  switch (((const CastInfo *)op->info->data)->kind) {
  case CAST_CONVERTS:
    break;
  case CAST_WIDENS:
    valid &= a->width < b->width;
    break;
  case CAST_NARROWS:
    valid &= a->width > b->width;
    break;
  case CAST_INDEX:
    valid &= (a->kind == TYPE_INDEX) != (b->kind == TYPE_INDEX);
    break;
  case CAST_BITS:
    valid &= a->width == b->width;
    break;
  case CAST_ALL_BITS:
    valid = dynamic_multiply(type_element_count(from), a->width) ==
            dynamic_multiply(type_element_count(to), b->width);
    break;
  }
  check_that(check, valid, "cannot cast %s to %s", from->name, to->name);
}

#define ROUNDING_MODES "to_nearest_even downward upward toward_zero to_nearest_away"
const AttrInfo ARITH_ROUNDING = {ATTR_INTEGER, .width = 32, .cases = ROUNDING_MODES};

Rounding arith_rounding(const Op *op) {
  return (Rounding)op_integer_attr(op, "roundingmode", ROUND_TO_EVEN);
}

// Those of memrefs.
static bool is_cast_variant(const Op *op) {
  const CastInfo *cast = op->info->data;
  return (cast->kind == CAST_INDEX || cast->kind == CAST_BITS) && op->operand_count == 1 &&
         op_operand_type(op, 0)->kind == TYPE_MEMREF;
}

#define CAST_PARTS(mnemonic, old, what, shown, from, to, how)                           \
  .name = "arith." mnemonic, .old_names = (old), .summary = (what),                     \
  .example = "%b = arith." mnemonic " %a : " shown, .traits = OP_PURE | OP_ELEMENTWISE, \
  .operands = FIELDS(ONE("source", &from)), .results = RESULT(&to),                     \
  .data = &(const CastInfo){how}, .verify = cast_verify
#define CAST(id, mnemonic, old, what, shown, from, to, how, ...)                         \
  const OpInfo id = {CAST_PARTS(mnemonic, old, what, shown, from, to, how),              \
                     .attrs = ATTRS(FASTMATH, OVERFLOW),                                 \
                     .format = "$source" FORMAT_FASTMATH FORMAT_OVERFLOW FORMAT_FROM_TO, \
                     .uncovered = ROUNDING_MODES,                                        \
                     .is_variant = is_cast_variant,                                      \
                     __VA_ARGS__}
#define SIGNED .rules = RULES({"cast-constant", .fold = arith_fold_signed_cast})

static const Constraint T_BITS = ELEMENTWISE(&T_INTEGER, &T_FLOAT);

CAST(ARITH_INDEX_CAST, "index_cast", "index_cast", "Between index and a signed integer.",
     "index to i32", T_INTEGERS, T_INTEGERS, CAST_INDEX, SIGNED);
CAST(ARITH_INDEX_CASTUI, "index_castui", NULL, "Between index and an unsigned integer.",
     "index to i32", T_INTEGERS, T_INTEGERS, CAST_INDEX, );
CAST(ARITH_EXTSI, "extsi", "sexti", "Widens a signed integer.", "i32 to i64", T_FIXED_INTEGERS,
     T_FIXED_INTEGERS, CAST_WIDENS, SIGNED);
CAST(ARITH_EXTUI, "extui", "zexti", "Widens an unsigned integer.", "i32 to i64", T_FIXED_INTEGERS,
     T_FIXED_INTEGERS, CAST_WIDENS, );
CAST(ARITH_TRUNCI, "trunci", "trunci", "Keeps the low bits of an integer.", "i64 to i32",
     T_FIXED_INTEGERS, T_FIXED_INTEGERS, CAST_NARROWS, SIGNED);
CAST(ARITH_EXTF, "extf", "fpext", "Widens a float.", "f32 to f64", T_FLOATS, T_FLOATS,
     CAST_WIDENS, );
const OpInfo ARITH_TRUNCF = {
    CAST_PARTS("truncf", "fptrunc", "Rounds a float to a narrower one.", "f64 to f32", T_FLOATS,
               T_FLOATS, CAST_NARROWS),
    .attrs = ATTRS(FASTMATH, OVERFLOW, ROUNDING),
    .format = "$source" FORMAT_ROUNDING FORMAT_FASTMATH FORMAT_OVERFLOW FORMAT_FROM_TO,
};
CAST(ARITH_SITOFP, "sitofp", "sitofp", "From a signed integer to a float.", "i32 to f32",
     T_FIXED_INTEGERS, T_FLOATS, CAST_CONVERTS, );
CAST(ARITH_UITOFP, "uitofp", "uitofp", "From an unsigned integer to a float.", "i32 to f32",
     T_FIXED_INTEGERS, T_FLOATS, CAST_CONVERTS, );
CAST(ARITH_FPTOSI, "fptosi", "fptosi", "From a float to a signed integer, toward zero.",
     "f32 to i32", T_FLOATS, T_FIXED_INTEGERS, CAST_CONVERTS, );
CAST(ARITH_FPTOUI, "fptoui", "fptoui", "From a float to an unsigned integer, toward zero.",
     "f32 to i32", T_FLOATS, T_FIXED_INTEGERS, CAST_CONVERTS, );
CAST(ARITH_BITCAST, "bitcast", "bitcast", "The same bits as another type.", "f32 to i32", T_BITS,
     T_BITS, CAST_BITS, );

const Dialect ARITH_DIALECT = {
    .name = "arith",
    .summary = "Arithmetic on numbers, and element by element on vectors.",
    .ops = OP_TABLE(ARITH_OPS),
    .attrs = TABLE(AttrInfo, &ARITH_FASTMATH, &ARITH_OVERFLOW),
    .directives = TABLE(Directive, &SELECT_TYPES),
};
