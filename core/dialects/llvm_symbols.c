// The llvm dialect's functions, globals and control flow.
#include "dialects/cf.h"
#include "dialects/function_like.h"
#include "dialects/llvm.h"
#include "dialects/vector.h"

#include "ir/text/printer.h"
#include "ir/text/reader.h"
#include "ir/verifier.h"

// The attributes with cases are the keywords before a name, in the order of the op's record.
static const AttrInfo LLVM_LINKAGE = {
    ATTR_DIALECT, .name = "#llvm.linkage",
    .cases = "private internal available_externally linkonce weak common appending extern_weak "
             "linkonce_odr weak_odr external"};
const AttrInfo LLVM_CONVENTION = {
    ATTR_DIALECT, .name = "#llvm.cconv",
    .cases = "ccc fastcc coldcc cc_10 cc_11 anyregcc preserve_mostcc preserve_allcc swiftcc "
             "cxx_fast_tlscc tailcc cfguard_checkcc swifttailcc x86_stdcallcc x86_fastcallcc "
             "arm_apcscc arm_aapcscc arm_aapcs_vfpcc msp430_intrcc x86_thiscallcc ptx_kernelcc "
             "ptx_devicecc spir_funccc spir_kernelcc intel_ocl_bicc x86_64_sysvcc win64cc "
             "x86_vectorcallcc hhvmcc hhvm_ccc x86_intrcc avr_intrcc avr_builtincc amdgpu_vscc "
             "amdgpu_gscc amdgpu_cscc amdgpu_kernelcc x86_regcallcc amdgpu_hscc msp430_builtincc "
             "amdgpu_lscc amdgpu_escc aarch64_vectorcallcc aarch64_sve_vectorcallcc "
             "wasm_emscripten_invokecc amdgpu_gfxcc m68k_intrcc"};
static const AttrInfo LLVM_TAIL_CALL = {ATTR_DIALECT, .name = "#llvm.tailcallkind",
                                        .cases = "none tail musttail notail"};
static const AttrInfo VISIBILITY = {ATTR_INTEGER, .width = 64, .cases = "default hidden protected"};
static const AttrInfo UNNAMED_ADDRESS = {ATTR_INTEGER, .width = 64,
                                         .cases = "none local_unnamed_addr unnamed_addr"};
static const AttrInfo THREAD_LOCAL = {ATTR_UNIT, .cases = "thread_local"};
static const AttrInfo CONSTANT = {ATTR_UNIT, .cases = "constant"};

#define VISIBILITY_ATTR DEFAULTED("visibility_", &VISIBILITY, "0 : i64")
#define UNNAMED_ADDRESS_ATTR DEFAULTED("unnamed_addr", &UNNAMED_ADDRESS, "0 : i64")
#define CALLING_CONVENTION DEFAULTED("CConv", &LLVM_CONVENTION, "#llvm.cconv<ccc>")

bool llvm_global_is_defined(const Op *global) {
  return op_attr(global, "value") || op_body(global) ||
         !str_is_one_of(llvm_linkage(global), "external extern_weak");
}

Str llvm_linkage(const Op *symbol) {
  const Attr *linkage = op_attr(symbol, "linkage");
  return linkage ? linkage->string : str_from("external");
}

void llvm_set_linkage(Builder *builder, Op *symbol, const char *linkage) {
  rewrite_set_attr(builder, symbol, "linkage",
                   attr_of_dialect(builder->arena, &LLVM_LINKAGE, str_from(linkage)));
}

Op *build_llvm_call(Builder *builder, const Op *callee, Values arguments) {
  Op *call = build_call(builder, &LLVM_CALL, callee, arguments);
  NamedAttr segments = SEGMENTS(builder, (int64_t)arguments.count, 0);
  rewrite_set_attr(builder, call, segments.name, segments.value);
  rewrite_set_attr(builder, call, "op_bundle_sizes", build_integers_attr(builder, 32, NULL, 0));

  rewrite_set_attr(builder, call, "CConv", op_attr(callee, "CConv"));
  if (function_type(callee)->is_variadic)
    rewrite_set_attr(builder, call, "var_callee_type", op_attr(callee, "function_type"));
  return call;
}

Value *build_llvm_address(Builder *builder, const Op *symbol) {
  return build_value_with(
      builder, &LLVM_ADDRESSOF, llvm_pointer_type(builder->context), NO_VALUES,
      NAMED({"global_name", attr_text(builder->arena, ATTR_SYMBOL, symbol_name(symbol))}));
}

static bool read_keyword(Reader *reader, Draft *draft) {
  VEC_EACH (field, &draft->info->attrs) {
    Str word = reader_text(reader);
    if (reader_at(reader, TOKEN_WORD) && str_is_one_of(word, field->info->cases)) {
      reader_advance(reader);
      draft_set(draft, field->name,
                attr_from_case(reader->builder.context, reader->builder.arena, field->info, word));
      return true;
    }
  }
  return false;
}

static void read_keywords(Reader *reader, Draft *draft) {
  while (read_keyword(reader, draft))
    continue;
}

// Returns the names of the attributes that the custom form shows: these, and the `others`.
static const char *print_keywords(Printer *printer, const Op *op, const char *others) {
  Text shown = {0};
  VEC_EACH (field, &op->info->attrs) {
    const Attr *attr = field->info->cases ? op_attr(op, field->name) : NULL;
    if (!attr)
      continue;
    text_printf(&shown, "%s ", field->name);
    if (!op_is(op, &LLVM_FUNC) || !str_is(attr_info_case(field->info, attr), "external"))
      text_printf(printer->out, " %.*s", STR_ARG(attr_info_case(field->info, attr)));
  }
  text_add(&shown, others);
  return text_finish(&shown, &printer->arena);
}

static void read_function(Reader *reader, Draft *draft) {
  read_keywords(reader, draft);
  function_read(reader, draft);
}

static void print_function(Printer *printer, const Op *op) {
  function_print(printer, op, print_keywords(printer, op, ""));
}

const OpInfo LLVM_FUNC = {
    .name = "llvm.func",
    .summary = "A function. One with no body declares what is defined elsewhere.",
    .example = "llvm.func @printf(!llvm.ptr, ...) -> i32",
    .traits = OP_FUNCTION,
    .attrs = ATTRS(FUNCTION_ATTRS, DEFAULTED("linkage", &LLVM_LINKAGE, "#llvm.linkage<external>"),
                   VISIBILITY_ATTR, UNNAMED_ADDRESS_ATTR, CALLING_CONVENTION,
                   OPTIONAL("no_inline", &A_UNIT)),
    .regions = REGIONS("body"),
    .read = read_function,
    .print = print_function,
    .uncovered = "comdat vscale_range",
    .data = &LLVM_FUNCTION_TYPE,
    .verify = function_verify,
};

// keyword* symbol '(' operands ')' ('vararg' '(' type ')')? attrs? ':' signature
static void read_call(Reader *reader, Draft *draft) {
  read_keywords(reader, draft);
  if (reader_at(reader, TOKEN_VALUE)) // a call through a pointer
    reader_give_up(reader);
  draft_set(draft, "callee", read_symbol(reader, ATTR_SYMBOL));
  read_enclosed_operands(reader, draft, '(', ')');
  if (reader_accept_word(reader, "vararg")) {
    reader_expect(reader, '(');
    draft_set(draft, "var_callee_type", attr_type(reader->builder.arena, read_type(reader)));
    reader_expect(reader, ')');
  }
  read_attrs(reader, draft);
  reader_expect(reader, ':');
  signature_read_with_attrs(reader, draft);
  draft_set_segments(reader, draft, 2, (size_t[]){draft->operands.count, 0});
  draft_set(draft, "op_bundle_sizes", build_integers_attr(&reader->builder, 32, NULL, 0));
}

static void print_call(Printer *printer, const Op *op) {
  const char *shown =
      print_keywords(printer, op, "callee var_callee_type op_bundle_sizes arg_attrs res_attrs");
  print_text(printer, " ");
  attr_print(printer->out, op_attr(op, "callee"));
  print_text(printer, "(");
  print_operands(printer, op, operands_from(op, 0));
  print_text(printer, ")");
  if (op_attr(op, "var_callee_type"))
    text_printf(printer->out, " vararg(%s)", op_attr(op, "var_callee_type")->type->name);
  print_attrs(printer, op, " ", shown);
  print_text(printer, " : ");
  signature_print_with_attrs(printer, op);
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

static bool is_indirect_or_bundled(const Op *op) {
  const Attr *bundles = op_attr(op, "op_bundle_sizes");
  return (op->operand_count && !op_attr(op, "callee")) ||
         (bundles && bundles->kind == ATTR_INTEGERS && bundles->count);
}

const OpInfo LLVM_CALL = {
    .name = "llvm.call",
    .summary = "Calls a function by its name.",
    .example = "%n = llvm.call @printf(%format, %x) vararg(!llvm.func<i32 (ptr, ...)>) : "
               "(!llvm.ptr, f64) -> i32",
    .traits = OP_CALL,
    .operands = FIELDS(MANY("operands", &T_ANY)),
    .results = FIELDS(MANY("results", &T_ANY)),
    .attrs = ATTRS(REQUIRED("callee", &A_SYMBOL), OPTIONAL("var_callee_type", &A_TYPE),
                   OPTIONAL("op_bundle_sizes", &A_I32_ARRAY), OPTIONAL("arg_attrs", &A_ARRAY),
                   OPTIONAL("res_attrs", &A_ARRAY), CALLING_CONVENTION,
                   DEFAULTED("TailCallKind", &LLVM_TAIL_CALL, "#llvm.tailcallkind<none>"),
                   LLVM_FASTMATH),
    .read = read_call,
    .print = print_call,
    .uncovered = "[",
    .is_variant = is_indirect_or_bundled,
    .verify = signature_verify_attrs,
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
    .operands = FIELDS(MANY("operands", &T_ANY)),
    .format = FORMAT_TERMINATOR,
    .verify = verify_return,
};

const OpInfo LLVM_BR = {
    .name = "llvm.br",
    .summary = "Goes to a block, with its arguments.",
    .example = "llvm.br ^loop(%i : i64)",
    .traits = OP_TERMINATOR,
    .operands = FIELDS(MANY("destOperands", &T_ANY)),
    .successors = SUCCESSORS({"dest", 0}),
    .format = FORMAT_BRANCH,
};

const OpInfo LLVM_COND_BR = {
    .name = "llvm.cond_br",
    .summary = "Goes to the first block if the condition is true, else to the second.",
    .example = "llvm.cond_br %more, ^body, ^done",
    CONDITIONAL_BRANCH,
};

const OpInfo LLVM_UNREACHABLE = {
    .name = "llvm.unreachable",
    .summary = "Ends a block that the program never gets to the end of.",
    .example = "llvm.unreachable",
    .traits = OP_TERMINATOR,
    .format = "attr-dict",
};

// keyword* symbol '(' value? ')' attrs? (':' type)? region?
static void read_global(Reader *reader, Draft *draft) {
  Context *context = reader->builder.context;
  draft_set(draft, "linkage",
            attr_of_dialect(reader->builder.arena, &LLVM_LINKAGE, str_from("external")));
  read_keywords(reader, draft);
  draft_set(draft, "sym_name", read_symbol(reader, ATTR_STRING));
  reader_expect(reader, '(');
  if (!reader_at(reader, ')'))
    draft_set(draft, "value", read_attr(reader));
  reader_expect(reader, ')');
  read_attrs(reader, draft);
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
  const char *shown = print_keywords(printer, op, "sym_name value global_type");
  print_text(printer, " ");
  attr_print_symbol(printer->out, symbol_name(op));
  print_text(printer, "(");
  if (value)
    attr_print(printer->out, value);
  print_text(printer, ")");
  print_attrs(printer, op, " ", shown);
  if (!value || value->kind != ATTR_STRING)
    text_printf(printer->out, " : %s", op_attr(op, "global_type")->type->name);
  if (op_body(op)) {
    print_text(printer, " ");
    print_region(printer, op->regions[0], REGION_PLAIN);
  }
}

static void verify_global(Check *check, const Op *op) {
  const Attr *value = op_attr(op, "value");

  check_in_module(check, op);
  if (value && value->kind == ATTR_STRING)
    check_type(check, "the global", op_attr(op, "global_type")->type,
               llvm_array_type(check->context, (int64_t)value->string.length,
                               type_integer(check->context, 8)));
}

const OpInfo LLVM_GLOBAL = {
    .name = "llvm.mlir.global",
    .summary = "A variable or constant that lives as long as the program.",
    .example = "llvm.mlir.global internal constant @format(\"%f \\00\")",
    .traits = OP_GLOBAL,
    .attrs = ATTRS(REQUIRED("sym_name", &A_SYMBOL_NAME), REQUIRED("global_type", &A_TYPE),
                   REQUIRED("linkage", &LLVM_LINKAGE), VISIBILITY_ATTR,
                   OPTIONAL("thread_local_", &THREAD_LOCAL), UNNAMED_ADDRESS_ATTR,
                   OPTIONAL("constant", &CONSTANT), OPTIONAL("value", &A_ANY),
                   OPTIONAL("alignment", &A_INTEGER), DEFAULTED("addr_space", &A_I32, "0 : i32")),
    .regions = REGIONS("body"),
    .read = read_global,
    .print = print_global,
    .uncovered = "comdat",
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
    .results = RESULT(&T_POINTER),
    .attrs = ATTRS(REQUIRED("global_name", &A_SYMBOL)),
    .format = "$global_name" FORMAT_RESULT,
    .verify_symbol = verify_addressof,
};

const Dialect LLVM_DIALECT = {
    .name = "llvm",
    .summary = "LLVM IR in MLIR's form: the last step before LLVM takes over.",
    .ops = OP_TABLE(LLVM_OPS),
    .types = TABLE(TypeInfo, &LLVM_POINTER_TYPE, &LLVM_STRUCT_TYPE, &LLVM_ARRAY_TYPE,
                   &LLVM_FUNCTION_TYPE, &LLVM_OLD_TYPES),
    .attrs =
        TABLE(AttrInfo, &LLVM_LINKAGE, &LLVM_CONVENTION, &LLVM_TAIL_CALL, &LLVM_FASTMATH_FLAGS),
    .directives =
        TABLE(Directive, &LLVM_LOAD_TYPES, &LLVM_STORE_TYPES, &LLVM_GEP_INDICES, &LLVM_GEP_TYPES),
};
