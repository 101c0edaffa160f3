#include "ir/rewrite.h"
#include "passes/pass.h"

static bool is_toy_op(const Op *op) {
  return op_in_dialect(op, "toy");
}

static bool erase_dead_toy_ops(PassRun *run) {
  erase_dead_ops(run->module->root, is_toy_op);
  return true;
}

const Pass TOY_DCE = {
    "toy-dce",
    "Erases the toy ops whose results are unused and that have no effects.",
    erase_dead_toy_ops,
    NULL,
};

static bool erase_dead_symbols(PassRun *run) {
  SymbolTable symbols = symbol_table_new(run->module->root);
  symbol_table_erase_unused(&symbols);
  symbol_table_free(&symbols);
  return true;
}

const Pass SYMBOL_DCE = {
    "symbol-dce",
    "Erases the private functions that nothing public leads to.",
    erase_dead_symbols,
    NULL,
};
