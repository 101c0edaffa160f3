#include "dialects/arith.h"
#include "dialects/function_like.h"
#include "dialects/llvm.h"
#include "dialects/loop_like.h"
#include "dialects/memref.h"
#include "dialects/scf.h"
#include "dialects/toy.h"
#include "passes/buffers/pool.h"
#include "passes/loops/outline.h"
#include "passes/loops/work.h"
#include "passes/matmul/matmul.h"

enum { WORTH_THREADS = 1 << 16 };

// What a call does, or the order of what is printed, is not known to be safe to change.
static bool is_worth_threads(const Op *loop) {
  if (op_repetitions(loop) == UNKNOWN_WORK || op_repetitions(loop) < 2 ||
      op_work(loop) < WORTH_THREADS)
    return false;
  EACH_NESTED_OP (op, loop)
    if (op_has_trait(op, OP_FOREIGN | OP_PRINTS) ||
        (symbol_referenced(op).length && !op_is_pure(op)))
      return false;
  return true;
}

// The buffers of one iteration become views of one that each thread keeps. NULL if there are none.
static Value *gather_scratch(Builder *before, const SymbolTable *symbols, Block *body) {
  int64_t size = 0;
  EACH_OP (op, body)
    size += alloc_is_poolable(symbols, op, NULL) ? alloc_pooled_size(op) : 0;
  Value *scratch = size ? build_pool(before, &MEMREF_ALLOC, size) : NULL;
  OpList ops = op_collect(body->region->op, &MEMREF_ALLOC);
  VEC_EACH (op, &ops) {
    if ((*op)->block != body || !alloc_is_poolable(symbols, *op, NULL))
      continue;
    Builder builder = *before;
    builder_move_before(&builder, *op);
    size -= alloc_pooled_size(*op);
    alloc_replace(&builder, *op, build_pool_view(&builder, *op, scratch, size));
  }
  vec_free(&ops);
  return scratch;
}

static void lower_loop(PassRun *run, Outliner *outliner, Op *loop) {
  Builder builder = builder_new(run->module);
  Op *function = op_enclosing(loop, OP_FUNCTION);
  Block *body = op_body(loop);
  builder_move_before(&builder, loop);
  rewrite_under(&builder, "run-on-threads", loop);
  Value *scratch = gather_scratch(&builder, &outliner->symbols, body);

  // Tasks are numbered from 0. The number takes the place of the count, the first argument.
  Value *count = build_index(&builder, op_repetitions(loop));
  Builder start = builder_at_start(&builder, body);
  Value *distance = build_value(&start, &ARITH_MULI, NULL, VALUES(count, op_operand(loop, 2)));
  rewrite_replace_uses(&builder, loop_counter(loop),
                       build_arithmetic(&start, '+', op_operand(loop, 0), distance));

  ValueList arguments = {0};
  Outlining what = {body->first, body->last->previous,
                    .leading = scratch ? VALUES(count, scratch) : VALUES(count)};
  Op *task = outliner_move(outliner, what, &arguments);
  symbol_table_add(&outliner->symbols, &builder, task,
                   arena_printf(builder.arena, "%s_task", symbol_name(function).data));
  rewrite_set_attr(&builder, task, MARK_COLD, op_attr(function, MARK_COLD));
  rewrite_set_attr(&builder, task, MARK_TUNED, op_attr(function, MARK_TUNED));

  Op *call = build_call(&builder, &TOY_PARALLEL_CALL, task, VALUES_OF(arguments));
  if (run->settings->threads)
    rewrite_set_attr(&builder, call, "threads", build_i64_attr(&builder, run->settings->threads));
  if (scratch) {
    rewrite_set_attr(&builder, call, "scratch", attr_unit());
    build_effect(&builder, &MEMREF_DEALLOC, VALUES(scratch));
  }
  rewrite_erase(&builder, loop);
}

static void lower_loops_in(PassRun *run, Outliner *outliner, const Block *block) {
  EACH_OP (op, block) {
    if (op_is_overlap_guard(op))
      lower_loops_in(run, outliner, op_body(op));
    else if (op_is(op, &SCF_PARALLEL) && run->settings->threads != 1 && is_worth_threads(op))
      lower_loop(run, outliner, op);
  }
}

static bool lower_parallel_loops(PassRun *run) {
  Outliner outliner;
  outliner_init(&outliner, run->module);
  OpList functions = pass_functions(run);
  VEC_EACH (function, &functions)
    lower_loops_in(run, &outliner, op_body(*function));
  vec_free(&functions);
  outliner_free(&outliner);
  return true;
}

const Pass PARALLEL_TO_THREADS = {
    .name = "parallel-to-threads",
    .summary =
        "Makes the body of a heavy `scf.parallel` a function, which `toy.parallel_call` runs on "
        "several threads.",
    .run = lower_parallel_loops,
};
