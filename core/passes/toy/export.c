#include "dialects/function_like.h"
#include "dialects/toy.h"
#include "passes/entry.h"
#include "passes/pass.h"

bool function_is_exportable(const Op *op) {
  if (!op_is(op, &TOY_FUNC) || !op_body(op) || op_attr(op, TOY_EXPORT))
    return false;
  for (size_t i = 0; i < symbol_name(op).length; i++)
    if (!char_is_word(symbol_name(op).data[i]))
      return false;
  VEC_EACH (type, &function_type(op)->members)
    if (!constraint_holds(&T_F64_TENSOR, *type) || !type_is_static(*type))
      return false;
  VEC_EACH (type, &function_type(op)->results)
    if (!constraint_holds(&T_TOY_VALUE, *type))
      return false;
  return true;
}

static bool has_exports(const Module *module, const PassSettings *settings) {
  (void)settings;
  EACH_OP (op, op_body(module->root))
    if (function_is_exportable(op))
      return true;
  return false;
}

static void export_function(PassRun *run, SymbolTable *symbols, Op *function, const char *name) {
  Builder builder = builder_new(run->module);
  builder.range = function->range;
  rewrite_under(&builder, "export-function", function);
  Op *rival = symbol_table_find(symbols, str_from(name));
  if (rival)
    symbol_table_rename(symbols, &builder, rival, name);
  bool is_entry = run->settings->makes_program && str_is(symbol_name(function), "main");
  symbol_set_private(&builder, function, !is_entry);

  Op *wrapper = build_function(&builder, &TOY_FUNC, name, function_type(function), true);
  symbol_table_add(symbols, &builder, wrapper, name);
  rewrite_set_attr(&builder, wrapper, TOY_EXPORT, attr_unit());
  builder = builder_at_end(&builder, op_body(wrapper));
  Op *call = build_call_of_kind(&builder, function, VALUES_OF(builder.block->arguments));
  ValueList results = {0};
  for (size_t i = 0; i < call->result_count; i++)
    flatten_struct(&builder, &call->results[i], &results);
  build_effect(&builder, &TOY_RETURN, VALUES_OF(results));
  function_set_results(&builder, wrapper, values_types(builder.arena, VALUES_OF(results)));
}

static bool export_functions(PassRun *run) {
  Arena *arena = &run->module->arena;
  SymbolTable symbols = symbol_table_new(run->module->root);
  OpList functions = pass_functions(run);
  // The names are taken first, since making room for `toy_f` may rename a function of that name.
  const char **names = ARENA_ARRAY(arena, const char *, functions.count);
  for (size_t i = 0; i < functions.count; i++)
    if (function_is_exportable(functions.items[i]))
      names[i] = arena_printf(arena, "toy_%s", symbol_name(functions.items[i]).data);
  for (size_t i = 0; i < functions.count; i++) {
    const Op *rival = names[i] ? symbol_table_find(&symbols, str_from(names[i])) : NULL;
    if (names[i] && !(rival && op_attr(rival, TOY_EXPORT)))
      export_function(run, &symbols, functions.items[i], names[i]);
  }
  vec_free(&functions);
  symbol_table_free(&symbols);
  return true;
}

const Pass TOY_EXPORT_PASS = {
    .name = "toy-export",
    .summary =
        "Adds a `toy_NAME` for C to call to each Toy function whose parameters all have shapes.",
    .run = export_functions,
    .ignores_shapes = true,
    .is_needed = has_exports,
};
