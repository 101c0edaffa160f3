#include "dialects/func.h"

#include "dialects/function_like.h"
#include "dialects/toy.h"
#include "ir/text/format.h"
#include "ir/text/reader.h"

// The runner's print functions, as they were called in 2020 and as they are today.
static const char *const RENAMED_FUNCTIONS[][2] = {
    {"@print_memref_f32", "@printMemrefF32"},
    {"@print_memref_f64", "@printMemrefF64"},
    {"@print_memref_i32", "@printMemrefI32"},
    {"@print_memref_i64", "@printMemrefI64"},
    {"@print_memref_i8", "@printMemrefI8"},
    {"@print_memref_vector_4x4xf32", "@printMemrefVector4x4xf32"},
    {"@print_u64", "@printU64"},
    {"@print_flops", "@printFlops"},
    {"@print_f32", "@printF32"},
    {"@print_f64", "@printF64"},
    {"@print_i64", "@printI64"},
    {"@print_open", "@printOpen"},
    {"@print_close", "@printClose"},
    {"@print_comma", "@printComma"},
    {"@print_newline", "@printNewline"},
};

static void modernize_name(Reader *reader, Draft *draft, const char *attr, Range range) {
  for (size_t i = 0; i < COUNT_OF(RENAMED_FUNCTIONS) && draft_attr(draft, attr); i++) {
    if (!str_is(str_range(reader->text, range), RENAMED_FUNCTIONS[i][0]))
      continue;
    reader_warn_old(reader, range, RENAMED_FUNCTIONS[i][1]);
    draft_set(draft, attr,
              attr_text(reader->builder.arena, draft_attr(draft, attr)->kind,
                        str_from(RENAMED_FUNCTIONS[i][1] + 1)));
  }
}

static void read_call(Reader *reader, Draft *draft) {
  Range name = reader_peek(reader, 0)->range;
  format_read(reader, draft);
  modernize_name(reader, draft, "callee", name);
}

static void read_function(Reader *reader, Draft *draft) {
  Range name = reader_peek(reader, reader_at(reader, TOKEN_WORD))->range;
  function_read_visible(reader, draft);
  modernize_name(reader, draft, "sym_name", name);
  if (reader->failed)
    return;
  const Block *last = draft->regions.items[0]->last;
  if (!last && draft->has_old_name && !draft_attr(draft, "sym_visibility")) {
    draft_set(draft, "sym_visibility", attr_string(reader->builder.arena, "private"));
    reader_warn_old(reader, draft->name, "func.func private");
    draft->has_old_name = false;
  } else if (last && last->last && op_has_trait(last->last, OP_RETURN) &&
             op_in_dialect(last->last, "toy")) {
    Diagnostic *warning =
        reader_report(reader, CODE_OLD_SPELLING, draft->name,
                      "today a function that ends in '%s' is a 'toy.func'", last->last->info->name);
    diagnostics_fix(reader->diagnostics, warning, draft->name, str_from("toy.func"),
                    "Change to 'toy.func'");
    draft->info = &TOY_FUNC;
    draft->has_old_name = false;
  }
}

const OpInfo FUNC_FUNC = {
    .name = "func.func",
    .old_names = "func builtin.func",
    .summary = "A function. One with no body declares what is defined elsewhere.",
    .example = "func.func @same(%x: f32) -> f32 { return %x : f32 }",
    .traits = OP_FUNCTION,
    .attrs = ATTRS(FUNCTION_ATTRS),
    .regions = REGIONS("body"),
    .read = read_function,
    .print = function_print_visible,
    .verify = function_verify,
};

const OpInfo FUNC_CALL = {
    .name = "func.call",
    .short_name = "call",
    .summary = "Calls a function by its name.",
    .example = "%y = func.call @twice(%x) : (f32) -> f32",
    .traits = OP_CALL,
    .operands = FIELDS(MANY("operands", &T_ANY)),
    .results = FIELDS(MANY("results", &T_ANY)),
    .attrs = ATTRS(REQUIRED("callee", &A_SYMBOL)),
    .format = FORMAT_CALL,
    .read = read_call,
    .verify_symbol = call_verify_symbol,
};

const OpInfo FUNC_RETURN = {
    .name = "func.return",
    .short_name = "return",
    .summary = "Leaves a function with its results.",
    .example = "return %y : f32",
    .traits = OP_TERMINATOR | OP_RETURN,
    .operands = FIELDS(MANY("operands", &T_ANY)),
    .format = FORMAT_TERMINATOR,
    .verify = return_verify,
};

Op *build_declaration(Builder *builder, const char *name, Types inputs, Types results) {
  Op *function = build_function(builder, &FUNC_FUNC, name,
                                type_function(builder->context, inputs, results), false);
  symbol_set_private(builder, function, true);
  return function;
}

const Dialect FUNC_DIALECT = {
    .name = "func",
    .summary = "Functions and calls.",
    .ops = OP_TABLE(FUNC_OPS),
    .bare_ops = "func.constant func.call_indirect",
};
