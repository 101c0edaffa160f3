#include "passes/entry.h"

#include "dialects/func.h"
#include "dialects/function_like.h"
#include "dialects/llvm.h"
#include "dialects/toy.h"
#include "ir/exchange.h"
#include "passes/pass.h"

Op *build_call_of_kind(Builder *builder, const Op *callee, Values arguments) {
  if (op_is(callee, &LLVM_FUNC))
    return build_llvm_call(builder, callee, arguments);
  bool is_generic = true;
  VEC_EACH (type, &function_type(callee)->results)
    is_generic &= constraint_holds(&T_TOY_VALUE, *type);
  const OpInfo *call = !op_is(callee, &TOY_FUNC) ? &FUNC_CALL
                       : is_generic              ? &TOY_GENERIC_CALL
                                                 : &TOY_CALL;
  return build_call(builder, call, callee, arguments);
}

Op *module_entry(const Module *module, const char *name) {
  EACH_OP (op, op_body(module->root))
    if (op_has_trait(op, OP_FUNCTION) && op_body(op) && str_is(symbol_name(op), name))
      return op;
  return NULL;
}

static bool is_public(const Op *function) {
  return !symbol_is_private(function);
}

bool module_has_public_function(const Module *module) {
  return module_has_function(module->root, is_public);
}

// A number that `main` returns is a result that mlir-runner and lli understand, so it can stay.
static bool entry_needs_preparing(const Module *module, const PassSettings *settings) {
  const Op *entry = module_entry(module, settings->entry);
  if (!entry || settings->exchange || strcmp(settings->entry, "main") != 0 ||
      function_type(entry)->members.count)
    return settings->makes_program || (entry && !function_type(entry)->members.count);
  VEC_EACH (type, &function_type(entry)->results)
    if (settings->makes_program || type_is_tensor_or_struct(*type))
      return true;
  return settings->makes_program && symbol_is_private(entry);
}

static void print_all(Builder *builder, Values results) {
  ValueList leaves = {0};
  VEC_EACH (result, &results)
    flatten_struct(builder, *result, &leaves);
  VEC_EACH (leaf, &leaves)
    build_effect(builder, &TOY_PRINT_RESULT, VALUES(*leaf));
}

static bool is_referenced(const Module *module, const Op *function) {
  EACH_NESTED_OP (op, module->root)
    if (symbol_is_mentioned_by(op, symbol_name(function)))
      return true;
  return false;
}

static void print_before_returns(Module *module, Op *entry) {
  Builder builder = builder_new(module);
  rewrite_under(&builder, "print-results-of-main", entry);
  EACH_BLOCK (block, entry->regions[0]) {
    if (!op_has_trait(block->last, OP_RETURN))
      continue;
    builder_move_before(&builder, block->last);
    print_all(&builder, op_operands_from(builder.arena, block->last, 0));
    rewrite_set_operands(&builder, block->last, NO_VALUES);
  }
  function_set_results(&builder, entry, (Types){0});
  symbol_set_private(&builder, entry, false);
}

static Values build_inputs(Builder *builder, const Op *entry, const Exchange *exchange) {
  ValueList leaves = {0}, arguments = {0};
  for (size_t i = 0; exchange && i < exchange->inputs.count; i++) {
    const Type *type = type_shaped(builder->context, TYPE_TENSOR, exchange->inputs.items[i].shape,
                                   type_float(builder->context, 64));
    Value *input = build_value_with(builder, &TOY_INPUT, type, NO_VALUES,
                                    NAMED({"index", build_i64_attr(builder, (int64_t)i)}));
    arena_push(builder->arena, &leaves, input);
  }
  Value *const *next = leaves.items;
  VEC_EACH (type, &function_type(entry)->members) {
    Value *argument = build_from_leaves(builder, *type, &next);
    arena_push(builder->arena, &arguments,
               op_is(entry, &TOY_FUNC) ? argument : build_toy_cast(builder, argument, *type));
  }
  return VALUES_OF(arguments);
}

static void save_all(Builder *builder, Values results) {
  ValueList leaves = {0};
  VEC_EACH (result, &results)
    flatten_struct(builder, *result, &leaves);
  for (size_t i = 0; i < leaves.count; i++)
    build_op(builder, &TOY_OUTPUT,
             (OpParts){VALUES(leaves.items[i]),
                       .attrs = NAMED({"index", build_i64_attr(builder, (int64_t)i)})});
}

static void wrap_in_main(Module *module, Op *entry, const Exchange *exchange) {
  Builder builder = builder_new(module);
  builder.range = entry->range;
  rewrite_under(&builder, "call-entry-from-main", entry);
  SymbolTable symbols = symbol_table_new(module->root);
  Op *old = symbol_table_find(&symbols, str_from("main"));
  if (old)
    symbol_table_rename(&symbols, &builder, old, "main_of_source");
  if (op_is(old, &TOY_FUNC))
    symbol_set_private(&builder, old, true);
  symbol_table_free(&symbols);

  Type type = {.kind = TYPE_FUNCTION, .info = function_type(entry)->info};
  Op *main = build_function(&builder, entry->info, "main", type_get(builder.context, type), true);
  builder = builder_at_end(&builder, op_body(main));
  Op *call = build_call_of_kind(&builder, entry, build_inputs(&builder, entry, exchange));
  (exchange && exchange->results.count ? save_all : print_all)(&builder,
                                                               op_results(builder.arena, call));
  build_effect(&builder,
               op_is(entry, &TOY_FUNC)    ? &TOY_RETURN
               : op_is(entry, &LLVM_FUNC) ? &LLVM_RETURN
                                          : &FUNC_RETURN,
               NO_VALUES);
}

static void report_missing(PassRun *run) {
  const char *name = run->settings->entry;
  Text others = {0};
  size_t count = 0;
  EACH_OP (op, op_body(run->module->root))
    if (op_has_trait(op, OP_FUNCTION) && op_body(op) && !function_type(op)->members.count &&
        count < 4)
      text_printf(&others, "%s'%s'",
                  count++ ? ", " : "; -e can name another: ", symbol_name(op).data);
  diagnostics_add(run->diagnostics, CODE_ENTRY, range_at(0),
                  "there is no function '%s' to start with%s", name, text_string(&others));
  text_free(&others);
}

static bool prepare_entry(PassRun *run) {
  if (op_parent(run->module->root))
    return true;
  Op *entry = module_entry(run->module, run->settings->entry);
  if (!entry) {
    report_missing(run);
    return false;
  }
  const Exchange *exchange = run->settings->exchange;
  if (function_type(entry)->members.count && !exchange) {
    diagnostics_add(run->diagnostics, CODE_ENTRY, entry->range,
                    "a program cannot start with '%s', since it has parameters%s",
                    run->settings->entry,
                    op_is(entry, &TOY_FUNC) ? "; give each an --input file" : "");
    return false;
  }
  if (str_is(symbol_name(entry), "main") && !exchange && !is_referenced(run->module, entry))
    print_before_returns(run->module, entry);
  else
    wrap_in_main(run->module, entry, exchange);
  return true;
}

const Pass PREPARE_ENTRY = {
    .name = "prepare-entry",
    .summary = "Makes `main` a function that returns nothing, and prints what the entry function "
               "returned.",
    .run = prepare_entry,
    .ignores_shapes = true,
    .is_needed = entry_needs_preparing,
};
