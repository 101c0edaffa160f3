// Inlining leaves one huge function, and LLVM's time grows faster than a function's size. Here its
// nests become functions again, one for all that are equal.
#include "dialects/affine.h"
#include "dialects/func.h"
#include "dialects/function_like.h"
#include "dialects/llvm.h"
#include "dialects/scf.h"
#include "dialects/toy.h"
#include "ir/greedy.h"
#include "passes/kernels/kernel.h"

#include "passes/loops/nest.h"
#include "passes/loops/outline.h"
#include "passes/matmul/matmul.h"

enum { MANY_NESTS = 16, HEAVY_WORK = 1 << 16 };

static bool is_nest(Op *op) {
  Product product;
  return ((op_is(op, &AFFINE_FOR) || op_attr(op, KERNEL_TILE)) && !op->result_count) ||
         product_match(op, &product);
}

static bool is_repeat(const Op *op) {
  return op_is(op, &SCF_FOR) && op_attr(op, REPEAT_LOOP);
}

static size_t count_nests(const Block *block) {
  size_t count = 0;
  for (Op *op = block->first; op && count <= MANY_NESTS; op = op->next)
    count += is_repeat(op) ? count_nests(op_body(op)) : is_nest(op);
  return count;
}

static bool function_has_many_nests(const Op *function) {
  return (op_attr(function, TOY_PART) ? MANY_NESTS : 0) + count_nests(op_body(function)) >
         MANY_NESTS;
}

// Returns the call.
static Op *outline_nest(Outliner *self, Op *nest) {
  Product product;
  bool is_product = product_match(nest, &product);
  Builder builder = builder_new(self->module);
  Op *last = is_product && op_attr(nest->next, KERNEL_EPILOGUE) ? nest->next : nest;
  bool is_tuned = is_product || op_attr(nest, KERNEL_TILE);
  builder_move_after(&builder, last);
  builder.range = nest->range;
  rewrite_under(&builder, "outline-nest", nest);
  ValueList arguments = {0};
  Outlining what = {is_product && product.fill ? product.fill : nest, last,
                    .passes_floats = !is_product && op_work(nest) < HEAVY_WORK};
  Op *outlined = outliner_move(self, what, &arguments);
  rewrite_set_attr(&builder, outlined, MARK_TUNED, is_tuned ? attr_unit() : NULL);
  Op *callee = outliner_share(self, outlined, is_product ? "product" : "nest");
  return build_call(&builder, &FUNC_CALL, callee, VALUES_OF(arguments));
}

// Whatever a loop repeats may be heavy.
static void outline_in(Outliner *self, const Block *block, bool takes_all, int64_t runs) {
  for (Op *op = block->first; op; op = op->next) {
    if (is_repeat(op))
      outline_in(self, op_body(op), takes_all, work_multiply(runs, op_repetitions(op)));
    else if (is_nest(op) && (takes_all || work_multiply(op_attr(op, KERNEL_TILE) ? runs : 1,
                                                        op_work(op)) >= HEAVY_WORK))
      op = outline_nest(self, op);
  }
}

static bool outline_loops(PassRun *run) {
  Outliner self;
  outliner_init(&self, run->module);
  OpList functions = pass_functions(run);
  VEC_EACH (function, &functions) {
    if (!op_is(*function, &FUNC_FUNC) ||
        (op_attr(*function, "no_inline") && !op_attr(*function, TOY_PART)))
      continue;
    outline_in(&self, op_body(*function), function_has_many_nests(*function), 1);
  }
  erase_dead_ops(run->module, NULL);
  vec_free(&functions);
  outliner_free(&self);
  return true;
}

static bool has_many_nests(const Module *module, const PassSettings *settings) {
  (void)settings;
  return module_has_function(module->root, function_has_many_nests);
}

const Pass OUTLINE_LOOPS = {
    .name = "outline-loops",
    .summary =
        "Moves heavy loop nests and products into functions, and all of them where there are many. "
        "Equal ones share a function, so that code size follows the program.",
    .run = outline_loops,
    .is_needed = has_many_nests,
};
