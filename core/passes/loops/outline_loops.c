// Inlining leaves one huge function, and LLVM's time grows faster than a function's size. Here its
// nests become functions again, one for all that are equal.
#include "dialects/affine.h"
#include "dialects/func.h"
#include "dialects/function_like.h"
#include "dialects/llvm.h"
#include "dialects/memref.h"
#include "dialects/scf.h"
#include "dialects/toy.h"
#include "passes/kernels/kernel.h"

#include "passes/loops/outline.h"
#include "passes/loops/work.h"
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

// Other ops that will become loops. A fill goes with its product.
static bool becomes_nest(Op *op) {
  if (op_is(op, &MEMREF_COPY))
    return op_operand_type(op, 0)->strides || op_operand_type(op, 1)->strides;
  return op_has_trait(op, OP_STRUCTURED) && !op->result_count && !op_fills_next_product(op);
}

// Threads are given to a parallel loop by the work that is seen inside it.
static bool is_sequential(const Op *op) {
  return op_has_trait(op, OP_NESTED_EFFECTS) && !op_is(op, &SCF_PARALLEL) &&
         !op_is(op, &SCF_FORALL) && !op_is(op, &AFFINE_PARALLEL);
}

static size_t count_nests(const Op *parent) {
  size_t count = 0;
  for (size_t i = 0; i < parent->region_count; i++)
    EACH_BLOCK (block, parent->regions[i])
      for (Op *op = block->first; op && count <= MANY_NESTS; op = op->next)
        count += is_nest(op) || becomes_nest(op) ? 1 : is_sequential(op) ? count_nests(op) : 0;
  return count;
}

static bool keeps_its_nests(const Op *function) {
  return !op_is(function, &FUNC_FUNC) ||
         (op_attr(function, "no_inline") && !op_attr(function, TOY_PART));
}

static bool function_has_many_nests(const Op *function) {
  return !keeps_its_nests(function) &&
         (op_attr(function, TOY_PART) ? MANY_NESTS : 0) + count_nests(function) > MANY_NESTS;
}

// Copies that differ only in where their slices start can then share a function.
static void forget_offsets(Builder builder, Op *copy) {
  builder_move_before(&builder, copy);
  for (size_t i = 0; i < copy->operand_count; i++) {
    const Type *type = op_operand_type(copy, i);
    if (!type->strides || type->offset == DYNAMIC || type->extra)
      continue;
    Layout layout = type_layout(type);
    layout.offset = DYNAMIC;
    type = type_strided(builder.context, type_shape(type), type->element, &layout);
    rewrite_set_operand(&builder, copy, i,
                        build_value(&builder, &MEMREF_CAST, type, VALUES(op_operand(copy, i))));
  }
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
  if (op_is(nest, &MEMREF_COPY))
    forget_offsets(builder, nest);
  ValueList arguments = {0};
  Outlining what = {is_product && product.fill ? product.fill : nest, last,
                    .passes_floats = !is_product && op_work(nest) < HEAVY_WORK,
                    .marks_noalias = true};
  Op *outlined = outliner_move(self, what, &arguments);
  rewrite_set_attr(&builder, outlined, MARK_TUNED, is_tuned ? attr_unit() : NULL);
  Op *callee = outliner_share(self, outlined, is_product ? "product" : "nest");
  return build_call(&builder, &FUNC_CALL, callee, VALUES_OF(arguments));
}

static void outline_all(Outliner *self, const Op *parent) {
  for (size_t i = 0; i < parent->region_count; i++)
    EACH_BLOCK (block, parent->regions[i])
      for (Op *op = block->first; op; op = op->next) {
        if (is_nest(op) || becomes_nest(op))
          op = outline_nest(self, op);
        else if (is_sequential(op))
          outline_all(self, op);
      }
}

// Whatever a loop repeats may be heavy.
static void outline_heavy(Outliner *self, const Block *block, int64_t runs) {
  for (Op *op = block->first; op; op = op->next) {
    if (is_repeat(op))
      outline_heavy(self, op_body(op), work_multiply(runs, op_repetitions(op)));
    else if (is_nest(op) &&
             work_multiply(op_attr(op, KERNEL_TILE) ? runs : 1, op_work(op)) >= HEAVY_WORK)
      op = outline_nest(self, op);
  }
}

static bool outline_loops(PassRun *run) {
  Outliner self;
  outliner_init(&self, run->module);
  OpList functions = pass_functions(run);
  VEC_EACH (function, &functions) {
    if (function_has_many_nests(*function))
      outline_all(&self, *function);
    else if (!keeps_its_nests(*function))
      outline_heavy(&self, op_body(*function), 1);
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
