#include "dialects/llvm.h"
#include "passes/call_graph.h"
#include "passes/loops/work.h"
#include "passes/pass.h"

// Unoptimized code does this much in about the time that LLVM takes to optimize a small function.
enum { WORTH_OPTIMIZING = 1 << 21 };

// A tuned function will do several elements at once, and takes LLVM longer. A profile is to show
// the speed that it can have.
static int64_t worth_optimizing(const Op *function, const PassSettings *settings) {
  return op_attr(function, MARK_TUNED) && !settings->profile ? 16 * WORTH_OPTIMIZING
                                                             : WORTH_OPTIMIZING;
}

typedef struct {
  Arena *arena;
  SymbolTable symbols;
  Map runs; // from a function to how often it is called
} Counter;

static int64_t *runs_of(Counter *self, const Op *function) {
  int64_t *runs = map_get_pointer(&self->runs, function);
  if (!runs) {
    runs = ARENA_NEW(self->arena, int64_t);
    *runs = !symbol_is_private(function);
    map_put_pointer(&self->runs, function, runs);
  }
  return runs;
}

static void count_calls(Counter *self, const Op *parent, int64_t runs) {
  const Op *callee = symbol_table_callee(&self->symbols, parent);
  if (callee)
    *runs_of(self, callee) = work_add(*runs_of(self, callee), runs);
  runs = parent->region_count ? work_multiply(runs, op_repetitions(parent)) : runs;
  for (size_t i = 0; i < parent->region_count; i++)
    EACH_BLOCK (block, parent->regions[i])
      EACH_OP (op, block)
        count_calls(self, op, runs);
}

static bool mark_cold_functions(PassRun *run) {
  Counter self = {&run->module->arena, .symbols = symbol_table_new(run->module->root)};
  OpList order = functions_callees_first(&self.symbols), all = pass_functions(run);
  VEC_EACH (function, &order)
    runs_of(&self, *function);
  Builder builder = builder_new(run->module);
  OpList recursive = {0};
  VEC_EACH (function, &all)
    if (!map_get_pointer(&self.runs, *function))
      vec_push(&recursive, *function);
  VEC_EACH (function, &recursive)
    count_calls(&self, *function, UNKNOWN_WORK);
  while (order.count) {
    Op *function = vec_pop(&order);
    int64_t runs = *runs_of(&self, function);
    count_calls(&self, function, runs);
    rewrite_under(&builder, "mark-cold", function);
    if (work_multiply(runs, op_work(function)) < worth_optimizing(function, run->settings))
      rewrite_set_attr(&builder, function, MARK_COLD, attr_unit());
    if (runs == 1 && op_attr(function, MARK_TUNED) && !run->settings->profile)
      rewrite_set_attr(&builder, function, MARK_ONCE, attr_unit());
  }
  vec_free(&recursive);
  vec_free(&all);
  vec_free(&order);
  map_free(&self.runs);
  symbol_table_free(&self.symbols);
  return true;
}

const Pass MARK_COLD_FUNCTIONS = {
    .name = "mark-cold-functions",
    .summary = "For a program that is run at once: marks the functions that do too little to repay "
               "the time "
               "that LLVM would take to optimize them.",
    .run = mark_cold_functions,
};
