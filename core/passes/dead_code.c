#include "ir/greedy.h"
#include "passes/pass.h"

static bool is_toy_op(const Op *op) {
  return op_in_dialect(op, "toy");
}

static bool erase_dead_toy_ops(PassRun *run) {
  erase_dead_ops(run->module, is_toy_op);
  return true;
}

const Pass TOY_DCE = {
    .name = "toy-dce",
    .summary = "Erases the toy ops whose results are unused and that have no effects.",
    .run = erase_dead_toy_ops,
};

static bool erase_dead_symbols(PassRun *run) {
  SymbolTable symbols = symbol_table_new(run->module->root);
  Builder builder = builder_new(run->module);
  symbol_table_erase_unused(&symbols, &builder);
  symbol_table_free(&symbols);
  return true;
}

const Pass SYMBOL_DCE = {
    .name = "symbol-dce",
    .summary = "Erases the private functions that nothing public leads to.",
    .run = erase_dead_symbols,
};
