// Everything that prints comes down to printf.
#include "dialects/arith.h"
#include "dialects/hello.h"
#include "dialects/toy.h"
#include "dialects/vector.h"
#include "passes/llvm/to_llvm.h"

static void build_printf(Conversion *conversion, Builder *builder, Value *format, Values values) {
  build_library_call(conversion, builder, "printf", TYPES(type_integer(builder->context, 32)),
                     values_join(builder->arena, VALUES(format), values), 1);
}

static void print_text(Conversion *conversion, Str text) {
  Builder *builder = &conversion->builder;
  Text format = {0};
  for (size_t i = 0; i < text.length; i++)
    text_add_repeated(&format, text.data[i], text.data[i] == '%' ? 2 : 1);
  if (format.count)
    build_printf(conversion, builder, build_string(conversion, builder, text_str(&format)),
                 NO_VALUES);
  text_free(&format);
}

static bool is_printable(const Type *type) {
  return type_is_number(type) && type->width <= 64;
}

static bool is_unsigned(const Type *type) {
  return type->name[0] == 'u' || type->width == 1;
}

// `type` is the number's before it was converted.
static void print_number(Conversion *conversion, Builder *builder, Value *number, const Type *type,
                         const char *format) {
  if (type->width < 64 && type->kind == TYPE_FLOAT)
    number = build_value(builder, &LLVM_FPEXT, type_float(builder->context, 64), VALUES(number));
  else if (type->width < 64)
    number = build_value(builder, is_unsigned(type) ? &LLVM_ZEXT : &LLVM_SEXT,
                         type_integer(builder->context, 64), VALUES(number));
  build_printf(conversion, builder, build_string(conversion, builder, str_from(format)),
               VALUES(number));
}

// The sign of a NaN depends on who computed it, LLVM or the processor, and would show as `-nan`.
static Value *without_sign_of_nan(Builder *builder, Value *number) {
  if (number->type->kind != TYPE_FLOAT)
    return number;
  Value *is_nan = build_value_with(builder, &LLVM_FCMP, NULL, VALUES(number, number),
                                   NAMED({"predicate", build_i64_attr(builder, CMP_UNO)}));
  Value *magnitude = build_value(builder, &LLVM_FABS, NULL, VALUES(number));
  return build_value(builder, &LLVM_SELECT, number->type, VALUES(is_nan, magnitude, number));
}

// for i < count:
//   print elements[i]
//   for each period:  a new line, if i + 1 is a multiple of it
static void build_print_body(Conversion *conversion, Builder *body, const Type *element) {
  Value **parameters = body->block->arguments.items;
  Value *elements = parameters[0], *count = parameters[1], *periods = parameters[2];
  const Type *converted = conversion_type(conversion, element);
  Value *i = enter_llvm_loop(body, count);
  Value *number = build_value(body, &LLVM_LOAD, converted,
                              VALUES(build_llvm_offset(body, elements, converted, i)));
  print_number(conversion, body, without_sign_of_nan(body, number), element,
               element->kind == TYPE_FLOAT ? "%f "
               : is_unsigned(element)      ? "%llu "
                                           : "%lld ");
  Value *printed = build_i64_sum(body, i, build_i64(body, 1));
  Value *j = enter_llvm_loop(body, parameters[3]);
  Value *period = build_value(body, &LLVM_LOAD, count->type,
                              VALUES(build_llvm_offset(body, periods, count->type, j)));
  Value *rest = build_value(body, &LLVM_UREM, NULL, VALUES(printed, period));
  Value *ends = build_llvm_comparison(body, CMP_EQ, rest, build_i64(body, 0));
  enter_llvm_loop(body, build_value(body, &LLVM_ZEXT, count->type, VALUES(ends)));
  build_printf(conversion, body, build_string(conversion, body, str_from("\n")), NO_VALUES);
}

// A line ends with each row, and with each larger part but the whole.
static bool print_buffer(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder, body;
  const Type *type = op_operand_type(op, 0);
  if (type->is_unranked || type->strides || !is_printable(type->element))
    return conversion_fail(conversion, op,
                           "it can print only ranked, row-major buffers of numbers");
  Descriptor buffer = descriptor_of(conversion, op_operand(op, 0));
  Value *count = descriptor_set_plain_strides(builder, &buffer, type->rank);
  int64_t period_count = type->rank > 1 ? (int64_t)type->rank - 1 : 1;
  Value *periods = build_stack_slots(builder, count->type, period_count);
  for (int64_t i = 0; i < period_count; i++)
    build_effect(builder, &LLVM_STORE,
                 VALUES(type->rank > 1 ? buffer.strides[i] : count,
                        build_llvm_offset(builder, periods, count->type, build_i64(builder, i))));
  Values arguments = VALUES(buffer.aligned, count, periods, build_i64(builder, period_count));
  Op *helper = helper_function(conversion,
                               arena_printf(builder->arena, "print_%s_rows", type->element->name),
                               values_types(builder->arena, arguments), &body);
  if (body.block)
    build_print_body(conversion, &body, type->element);
  build_llvm_call(builder, helper, arguments);
  conversion_replace(conversion, op, NO_VALUES);
  return true;
}

static bool lower_print(Conversion *conversion, Op *op) {
  const Type *type = op_operand_type(op, 0);
  if (type->kind == TYPE_MEMREF)
    return print_buffer(conversion, op);
  if (!is_printable(type))
    return conversion_fail(conversion, op, "it cannot print a value of type %s", type->name);
  print_number(conversion, &conversion->builder, conversion_operand(conversion, op, 0), type,
               type->kind == TYPE_FLOAT ? "%f \n"
               : is_unsigned(type)      ? "%llu\n"
                                        : "%lld\n");
  conversion_replace(conversion, op, NO_VALUES);
  return true;
}

static bool lower_world(Conversion *conversion, Op *op) {
  print_text(conversion, str_from("Hello, World!\n"));
  conversion_replace(conversion, op, NO_VALUES);
  return true;
}

// As mlir-runner prints it: `( ( 1, 2.5 ), ( 3, 4 ) )`. `type` is the value's before it was
// converted.
static void print_lanes(Conversion *conversion, Value *value, const Type *type) {
  Builder *builder = &conversion->builder;
  const Type *element = type_scalar(type);
  const char *format = element->kind == TYPE_FLOAT                           ? "%g"
                       : is_unsigned(element) || element->kind == TYPE_INDEX ? "%llu"
                                                                             : "%lld";
  if (type == element) {
    print_number(conversion, builder, value, element, format);
    return;
  }
  type = type->rank ? type : value->type;
  for (int64_t lane = 0; lane < value->type->dims[0]; lane++) {
    Text text = {0};
    text_add(&text, lane ? ", " : "");
    for (size_t i = type->rank; i && lane_index(type, lane, i - 1) == 0; i--)
      text_add(&text, "( ");
    text_add(&text, format);
    for (size_t i = type->rank; i && lane_index(type, lane + 1, i - 1) == 0; i--)
      text_add(&text, " )");
    Value *number = build_lane(builder, value, lane);
    print_number(conversion, builder, number, element, text_finish(&text, builder->arena));
  }
}

static bool lower_vector_print(Conversion *conversion, Op *op) {
  static const char *const MARKS[][2] = {
      {"newline", "\n"}, {"comma", ", "}, {"open", "( "}, {"close", " )"}};
  const Type *element = op->operand_count ? type_scalar(op_operand_type(op, 0)) : NULL;
  const Attr *text = op_attr(op, "stringLiteral");
  if (element && !is_printable(element))
    return conversion_fail(conversion, op, "it cannot print numbers of type %s", element->name);
  if (element)
    print_lanes(conversion, conversion_operand(conversion, op, 0), op_operand_type(op, 0));
  if (text)
    print_text(conversion, text->string);
  for (size_t i = 0; !text && i < COUNT_OF(MARKS); i++)
    if (str_is(vector_keyword(op, "punctuation", "newline"), MARKS[i][0]))
      print_text(conversion, str_from(MARKS[i][1]));
  conversion_replace(conversion, op, NO_VALUES);
  return true;
}

const Pattern LLVM_PRINT_PATTERNS[] = {
    {"lower-print", &TOY_PRINT, lower_print, NULL},
    {"lower-print", &TOY_PRINT_RESULT, lower_print, NULL},
    {"lower-print", &HELLO_PRINT, lower_print, NULL},
    {"lower-world", &HELLO_WORLD, lower_world, NULL},
    {"lower-vector-print", &VECTOR_PRINT, lower_vector_print, NULL},
    {0},
};
