// The llvm dialect's functions, globals and control flow.
#include "dialects/cf.h"
#include "dialects/function_like.h"
#include "dialects/llvm.h"
#include "dialects/vector.h"
#include "ir/text/format.h"
#include "ir/text/printer.h"
#include "ir/text/reader.h"
#include "ir/verifier.h"

#define LINKAGES                                                                                   \
  "private internal available_externally linkonce weak common appending extern_weak linkonce_odr " \
  "weak_odr external"
#define SYMBOL_DEFAULTS DEFAULTED("unnamed_addr", "0 : i64"), DEFAULTED("visibility_", "0 : i64")
#define CALLING_CONVENTION DEFAULTED("CConv", "#llvm.cconv<ccc>")

Str llvm_linkage(const Op *symbol) {
  return vector_keyword(symbol, "linkage", "external");
}

static const Attr *linkage_attr(Arena *arena, Str linkage) {
  return attr_text(arena, ATTR_OPAQUE,
                   str_from(arena_printf(arena, "#llvm.linkage<%.*s>", STR_ARG(linkage))));
}

void llvm_set_linkage(Arena *arena, Op *symbol, const char *linkage) {
  op_set_attr(arena, symbol, "linkage", linkage_attr(arena, str_from(linkage)));
}

const Type *llvm_function_type(Context *context, Types inputs, Types results, bool is_variadic) {
  return type_get(context, (Type){.kind = TYPE_LLVM_FUNCTION,
                                  .members = inputs,
                                  .results = results,
                                  .is_variadic = is_variadic});
}

Op *build_llvm_call(Builder *builder, const Op *callee, Values arguments) {
  Op *call = build_call(builder, &LLVM_CALL, callee, arguments);
  NamedAttr segments = SEGMENTS(builder, (int64_t)arguments.count, 0);
  op_set_attr(builder->arena, call, segments.name, segments.value);
  op_set_attr(builder->arena, call, "op_bundle_sizes", build_integers_attr(builder, 32, NULL, 0));
  if (function_type(callee)->is_variadic)
    op_set_attr(builder->arena, call, "var_callee_type", op_attr(callee, "function_type"));
  return call;
}

Value *build_llvm_address(Builder *builder, const Op *symbol) {
  return build_value_with(
      builder, &LLVM_ADDRESSOF, type_pointer(builder->context), NO_VALUES,
      NAMED({"global_name", attr_text(builder->arena, ATTR_SYMBOL, symbol_name(symbol))}));
}

// Calling conventions, and the keywords that only tell a linker something, are not kept.
static void skip_keywords(Reader *reader) {
  while (
      reader_at(reader, TOKEN_WORD) &&
      (str_ends_with(reader_text(reader), "cc") ||
       str_is_one_of(
           reader_text(reader),
           "hidden protected unnamed_addr local_unnamed_addr thread_local tail notail musttail")))
    reader_advance(reader);
}

static void read_linkage(Reader *reader, Draft *draft) {
  Str linkage = str_from("external");
  if (reader_at(reader, TOKEN_WORD) && str_is_one_of(reader_text(reader), LINKAGES))
    linkage = str_range(reader->text, reader_advance(reader));
  draft_set(draft, "linkage", linkage_attr(reader->builder.arena, linkage));
  skip_keywords(reader);
}

static void check_linkage(Check *check, const Op *op) {
  check_that(check, str_is_one_of(llvm_linkage(op), LINKAGES), "has an unknown linkage");
}

static void read_function(Reader *reader, Draft *draft) {
  read_linkage(reader, draft);
  function_read(reader, draft, TYPE_LLVM_FUNCTION);
}

static void print_function(Printer *printer, const Op *op) {
  if (!str_is(llvm_linkage(op), "external"))
    text_printf(printer->out, " %.*s", STR_ARG(llvm_linkage(op)));
  function_print(printer, op, "linkage CConv");
}

static void verify_function(Check *check, const Op *op) {
  check_linkage(check, op);
  function_verify(check, op);
}

const OpInfo LLVM_FUNC = {
    .name = "llvm.func",
    .summary = "A function. One with no body declares what is defined elsewhere.",
    .example = "llvm.func @printf(!llvm.ptr, ...) -> i32",
    .traits = OP_FUNCTION,
    .attrs = ATTRS(FUNCTION_ATTRS, DEFAULTED("linkage", "#llvm.linkage<external>"),
                   OPTIONAL("no_inline", ATTR_UNIT), CALLING_CONVENTION, SYMBOL_DEFAULTS),
    .region_count = 1,
    .read = read_function,
    .print = print_function,
    .verify = verify_function,
};

static void read_call(Reader *reader, Draft *draft) {
  if (reader_at(reader, TOKEN_VALUE) &&
      read_opaque_if_ahead(reader, draft, "(")) // through a pointer
    return;
  skip_keywords(reader);
  format_read(reader, draft, "$symbol(callee)($operands)");
  if (reader_accept_word(reader, "vararg"))
    format_read(reader, draft, "($attr(var_callee_type))");
  format_read(reader, draft, "$attrs : $signature");
  draft_set_segments(reader, draft, 2, (size_t[]){draft->operands.count, 0});
  draft_set(draft, "op_bundle_sizes", build_integers_attr(&reader->builder, 32, NULL, 0));
}

static void print_call(Printer *printer, const Op *op) {
  format_print(printer, op, " $symbol(callee)($operands)");
  if (op_attr(op, "var_callee_type"))
    format_print(printer, op, " vararg($attr(var_callee_type))");
  print_attrs(printer, op, " ",
              "callee var_callee_type op_bundle_sizes CConv TailCallKind arg_attrs res_attrs");
  format_print(printer, op, " : $signature");
}

static void verify_callee(Check *check, const Op *op, const Op *callee) {
  call_verify_symbol(check, op, callee);
  if (check->failed || !call_check_callee(check, callee))
    return;
  const Type *type = function_type(callee);
  const Attr *given = op_attr(op, "var_callee_type");
  if (type->is_variadic)
    check_that(check, given && given->type == type, "needs 'vararg(%s)' after its operands",
               type->name);
  else
    check_that(check, !given, "has 'vararg', but its callee is not variadic");
}

static bool is_indirect(const Op *op) {
  return op->operand_count && !op_attr(op, "callee");
}

const OpInfo LLVM_CALL = {
    .name = "llvm.call",
    .summary = "Calls a function by its name.",
    .example = "%n = llvm.call @printf(%format, %x) vararg(!llvm.func<i32 (ptr, ...)>) : "
               "(!llvm.ptr, f64) -> i32",
    .traits = OP_CALL,
    .operands = {T_ANY | T_VARIADIC},
    .results = {T_ANY | T_VARIADIC},
    .attrs = ATTRS(REQUIRED("callee", ATTR_SYMBOL), OPTIONAL("var_callee_type", ATTR_TYPE),
                   OPTIONAL("op_bundle_sizes", ATTR_INTEGERS), CALLING_CONVENTION,
                   DEFAULTED("TailCallKind", "#llvm.tailcallkind<none>"),
                   DEFAULTED("fastmathFlags", "#llvm.fastmath<none>")),
    .read = read_call,
    .print = print_call,
    .is_variant = is_indirect,
    .verify_symbol = verify_callee,
};

static void verify_return(Check *check, const Op *op) {
  if (!op_is(op_parent(op), &LLVM_GLOBAL))
    return_verify(check, op);
}

const OpInfo LLVM_RETURN = {
    .name = "llvm.return",
    .summary = "Leaves a function, with its result if it has one.",
    .example = "llvm.return %x : i32",
    .traits = OP_TERMINATOR | OP_RETURN,
    .operands = {T_ANY | T_VARIADIC},
    .format = FORMAT_TERMINATOR,
    .verify = verify_return,
};

const OpInfo LLVM_BR = {
    .name = "llvm.br",
    .summary = "Goes to a block, with its arguments.",
    .example = "llvm.br ^loop(%i : i64)",
    .traits = OP_TERMINATOR,
    .operands = {T_ANY | T_VARIADIC},
    .successor_count = 1,
    .format = " $successor$attrs",
};

const OpInfo LLVM_COND_BR = {
    .name = "llvm.cond_br",
    .summary = "Goes to the first block if the condition is true, else to the second.",
    .example = "llvm.cond_br %more, ^body, ^done",
    .traits = OP_TERMINATOR,
    .operands = {T_BOOL, T_ANY | T_VARIADIC},
    .successor_count = 2,
    .format = FORMAT_CONDITIONAL_BRANCH,
    .verify = conditional_branch_verify,
};

const OpInfo LLVM_UNREACHABLE = {
    .name = "llvm.unreachable",
    .summary = "Ends a block that the program never gets to the end of.",
    .example = "llvm.unreachable",
    .traits = OP_TERMINATOR,
    .format = "$attrs",
};

// linkage constant? @name(value?) attrs? (: type)? region?
static void read_global(Reader *reader, Draft *draft) {
  Context *context = reader->builder.context;
  read_linkage(reader, draft);
  if (reader_accept_word(reader, "constant"))
    draft_set(draft, "constant", attr_unit());
  draft_set(draft, "sym_name", read_symbol(reader, ATTR_STRING));
  reader_expect(reader, '(');
  if (!reader_at(reader, ')'))
    draft_set(draft, "value", read_attr(reader));
  format_read(reader, draft, ")$attrs");
  const Attr *value = draft_attr(draft, "value");
  bool is_implied = value && value->kind == ATTR_STRING && !reader_at(reader, ':');
  if (!is_implied)
    reader_expect(reader, ':');
  const Type *type =
      is_implied ? llvm_array_type(context, (int64_t)value->string.length, type_integer(context, 8))
                 : read_type(reader);
  draft_set(draft, "global_type", attr_type(reader->builder.arena, type));
  if (reader_at(reader, '{'))
    read_region(reader, draft, (Arguments){0});
  else
    draft_add_region(reader, draft);
}

static void print_global(Printer *printer, const Op *op) {
  const Attr *value = op_attr(op, "value");
  text_printf(printer->out, " %.*s %s", STR_ARG(llvm_linkage(op)),
              op_attr(op, "constant") ? "constant " : "");
  attr_print_symbol(printer->out, symbol_name(op));
  format_print(printer, op, value ? "($attr(value))" : "()");
  print_attrs(printer, op, " ", "linkage constant sym_name value global_type");
  if (!value || value->kind != ATTR_STRING)
    format_print(printer, op, " : $attr(global_type)");
  if (op_body(op)) {
    print_text(printer, " ");
    print_region(printer, op->regions[0], REGION_PLAIN);
  }
}

static void verify_global(Check *check, const Op *op) {
  const Attr *value = op_attr(op, "value");
  check_linkage(check, op);
  check_that(check, op_has_trait(op_parent(op), OP_MODULE | OP_OPAQUE) || !op_parent(op),
             "must stand directly in a module");
  if (value && value->kind == ATTR_STRING)
    check_type(check, "the global", op_attr(op, "global_type")->type,
               llvm_array_type(check->context, (int64_t)value->string.length,
                               type_integer(check->context, 8)));
}

const OpInfo LLVM_GLOBAL = {
    .name = "llvm.mlir.global",
    .summary = "A variable or constant that lives as long as the program.",
    .example = "llvm.mlir.global internal constant @format(\"%f \\00\")",
    .attrs = ATTRS(REQUIRED("sym_name", ATTR_STRING), REQUIRED("global_type", ATTR_TYPE),
                   REQUIRED("linkage", ATTR_OPAQUE), OPTIONAL("constant", ATTR_UNIT),
                   OPTIONAL("value", ATTR_ANY), OPTIONAL("alignment", ATTR_INTEGER),
                   DEFAULTED("addr_space", "0 : i32"), SYMBOL_DEFAULTS),
    .region_count = 1,
    .read = read_global,
    .print = print_global,
    .verify = verify_global,
};

static void verify_addressof(Check *check, const Op *op, const Op *definition) {
  (void)op;
  check_that(check, op_in_dialect(definition, "llvm"),
             "must name an 'llvm.mlir.global' or an 'llvm.func'");
}

const OpInfo LLVM_ADDRESSOF = {
    .name = "llvm.mlir.addressof",
    .summary = "The address of a global or a function.",
    .example = "%p = llvm.mlir.addressof @format : !llvm.ptr",
    .traits = OP_PURE,
    .results = {T_POINTER},
    .attrs = ATTRS(REQUIRED("global_name", ATTR_SYMBOL)),
    .format = " $symbol(global_name)$attrs : $result",
    .verify_symbol = verify_addressof,
};

const Dialect LLVM_DIALECT = {"llvm",
                              "LLVM IR in MLIR's form: the last step before LLVM takes over.",
                              OP_TABLE(LLVM_OPS), false};
