// Inlining leaves one huge function, and LLVM's time grows faster than a function's size. Here its
// nests become functions again, one for all that are equal.
#include "dialects/affine.h"
#include "dialects/func.h"
#include "dialects/function_like.h"
#include "dialects/llvm.h"
#include "dialects/toy.h"
#include "ir/greedy.h"

#include "passes/loops/nest.h"
#include "passes/loops/outline.h"
#include "passes/matmul/matmul.h"

enum { MANY_NESTS = 16, HEAVY_WORK = 1 << 16 };

static bool is_nest(Op *op) {
  Product product;
  return (op_is(op, &AFFINE_FOR) && !op->result_count) || product_match(op, &product);
}

static bool function_has_many_nests(const Op *function) {
  size_t count = op_attr(function, TOY_PART) ? MANY_NESTS : 0;
  for (Op *op = op_body(function)->first; op && count <= MANY_NESTS; op = op->next)
    count += is_nest(op);
  return count > MANY_NESTS;
}

static void outline_nest(Outliner *self, Op *nest) {
  Product product;
  bool is_product = product_match(nest, &product);
  Builder builder = builder_new(self->module);
  builder_move_after(&builder, nest);
  rewrite_under(&builder, "outline-nest", nest);
  ValueList arguments = {0};
  Outlining what = {is_product && product.fill ? product.fill : nest, nest,
                    .passes_floats = !is_product && op_work(nest) < HEAVY_WORK};
  Op *outlined = outliner_move(self, what, &arguments);
  rewrite_set_attr(&builder, outlined, MARK_TUNED, is_product ? attr_unit() : NULL);
  Op *callee = outliner_share(self, outlined, is_product ? "product" : "nest");
  build_call(&builder, &FUNC_CALL, callee, VALUES_OF(arguments));
}

static bool outline_loops(PassRun *run) {
  Outliner self;
  outliner_init(&self, run->module);
  OpList functions = pass_functions(run);
  VEC_EACH (function, &functions) {
    if (!op_is(*function, &FUNC_FUNC) ||
        (op_attr(*function, "no_inline") && !op_attr(*function, TOY_PART)))
      continue;
    bool takes_all = function_has_many_nests(*function);
    EACH_OP (op, op_body(*function))
      if (is_nest(op) && (takes_all || op_work(op) >= HEAVY_WORK))
        outline_nest(&self, op);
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
