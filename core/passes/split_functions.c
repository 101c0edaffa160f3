// Every later step is faster on many short functions than on one of the same length: each fits the
// processor's caches, and LLVM's time grows faster than a function does. And calls that were
// inlined again and again leave equal pieces.
#include "dialects/func.h"
#include "dialects/function_like.h"
#include "dialects/llvm.h"
#include "dialects/toy.h"
#include "ir/greedy.h"
#include "passes/loops/outline.h"
#include "passes/pass.h"

enum { LONG_FUNCTION = 1024, PART_LENGTH = 240, MOST_RESULTS = 16 };

typedef struct {
  Outliner outliner;
  Op *function;
  bool (*can_move)(const Op *function, const Op *op);
} Splitter;

// With all that is inside, and no further than `most`.
static size_t count_ops(const Op *root, size_t most) {
  size_t count = 0;
  for (const Op *op = root; op && count < most; op = op_walk_next(op, root))
    count++;
  return count;
}

static bool is_used_after(const Value *value, const Op *last) {
  EACH_USE (use, value) {
    const Op *user = op_ancestor_in(use->user, last->block);
    if (!user || user->order > last->order)
      return true;
  }
  return false;
}

static void replace_uses_outside(Builder *builder, Value *value, const Op *function, Value *with) {
  for (Use *use = value->uses, *next; use; use = next) {
    next = use->next;
    if (!op_is_inside(use->user, function))
      rewrite_set_operand(builder, use->user, (size_t)(use - use->user->operands), with);
  }
}

// MLIR does not look for a symbol beyond an op that it does not know, as `toy.func` is to it.
static void make_standard(Builder *builder, Op *function) {
  Arena *arena = builder->arena;
  Op *exit = op_body(function)->last;
  Types returned = values_types(arena, op_operands_from(arena, exit, 0));
  if (op_is(function, &FUNC_FUNC) || op_body(function)->next || !op_has_trait(exit, OP_RETURN) ||
      !types_equal(returned, function_type(function)->results))
    return;
  rewrite_set_record(builder, function, &FUNC_FUNC);
  rewrite_set_record(builder, exit, &FUNC_RETURN);
}

static void split_off(Splitter *self, Op *first, Op *last) {
  Builder builder = builder_new(self->outliner.module);
  ValueList results = {0}, arguments = {0};
  for (Op *op = first; op != last->next; op = op->next)
    for (size_t i = 0; i < op->result_count; i++)
      if (is_used_after(&op->results[i], last))
        arena_push(builder.arena, &results, &op->results[i]);
  if (results.count > MOST_RESULTS)
    return;
  builder_move_after(&builder, last);
  rewrite_under(&builder, "split-off-part", first);
  make_standard(&builder, self->function);
  Op *part = outliner_move(&self->outliner, (Outlining){first, last, .results = VALUES_OF(results)},
                           &arguments);
  if (op_in_dialect(last, "toy"))
    rewrite_set_attr(&builder, part, TOY_PART, attr_unit());
  rewrite_set_attr(&builder, part, MARK_COLD, op_attr(self->function, MARK_COLD));
  Op *call = build_call(&builder, &FUNC_CALL, outliner_share(&self->outliner, part, "part"),
                        VALUES_OF(arguments));
  for (size_t i = 0; i < results.count; i++)
    replace_uses_outside(&builder, results.items[i], part, &call->results[i]);
}

// Constants stay where they are; each part gets a copy of those that it needs.
static void split_block(Splitter *self, Block *block) {
  block_number_ops(block);
  Op *first = NULL;
  size_t length = 0;
  EACH_OP (op, block) {
    size_t own = count_ops(op, LONG_FUNCTION);
    for (size_t i = 0; own == LONG_FUNCTION && i < op->region_count; i++)
      EACH_BLOCK (inner, op->regions[i])
        split_block(self, inner);
    if (own == LONG_FUNCTION || op == block->last || !self->can_move(self->function, op) ||
        (!first && op_has_trait(op, OP_CONSTANT))) {
      first = NULL;
      continue;
    }
    length = first ? length + own : own;
    first = first ? first : op;
    if (length >= PART_LENGTH) {
      split_off(self, first, op);
      first = NULL;
    }
  }
}

static bool split_functions_that(PassRun *run, bool (*is_long)(const Op *function),
                                 bool (*can_move)(const Op *function, const Op *op)) {
  Splitter self = {.can_move = can_move};
  outliner_init(&self.outliner, run->module);
  OpList functions = pass_functions(run);
  VEC_EACH (function, &functions) {
    self.function = *function;
    if (is_long(*function))
      EACH_BLOCK (block, (*function)->regions[0])
        split_block(&self, block);
  }
  erase_dead_ops(run->module, NULL);
  vec_free(&functions);
  outliner_free(&self.outliner);
  return true;
}

// An exported function keeps all of its buffers, so that it can report a lack of memory.
static bool is_long_toy(const Op *function) {
  return op_is(function, &TOY_FUNC) && !op_attr(function, TOY_EXPORT) &&
         count_ops(function, SIZE_MAX) > LONG_FUNCTION + 1;
}

static bool can_move_toy(const Op *function, const Op *op) {
  (void)function;
  bool can = op_in_dialect(op, "toy") && !op->region_count &&
             !op_has_trait(op, OP_FOREIGN | OP_CALL | OP_FUNCTION);
  for (size_t i = 0; can && i < op->operand_count; i++)
    can = op_operand_type(op, i)->kind == TYPE_TENSOR && type_is_static(op_operand_type(op, i));
  return can && (!op->result_count || type_is_static(op_result(op)->type));
}

static bool split_toy_functions(PassRun *run) {
  return split_functions_that(run, is_long_toy, can_move_toy);
}

static bool has_long_toy(const Module *module, const PassSettings *settings) {
  (void)settings;
  return module_has_function(module->root, is_long_toy);
}

const Pass TOY_SPLIT_FUNCTIONS = {
    .name = "toy-split-functions",
    .summary = "Cuts a Toy function of more than 1,024 ops of known shape into parts, and shares "
               "equal ones.",
    .run = split_toy_functions,
    .is_needed = has_long_toy,
};

static bool is_long_standard(const Op *function) {
  return op_is(function, &FUNC_FUNC) && !op_attr(function, MARK_TUNED) &&
         !op_attr(function, TOY_PART) && count_ops(function, SIZE_MAX) > LONG_FUNCTION + 1;
}

// The stack of a part ends with it, and that is where an unranked memref has its descriptor.
static bool can_move_standard(const Op *function, const Op *root) {
  unsigned staying = OP_FOREIGN | OP_FUNCTION | OP_FUNCTION_SCOPED;
  staying |= op_attr(function, TOY_EXPORT) ? OP_ALLOCATES : 0;
  bool can = true;
  for (const Op *op = root; can && op; op = op_walk_next(op, root)) {
    can = !op_has_trait(op, staying) && !op_in_dialect(op, "toy");
    for (size_t i = 0; i < op->result_count; i++)
      can &= !op->results[i].type->is_unranked;
  }
  return can;
}

static bool split_standard_functions(PassRun *run) {
  return split_functions_that(run, is_long_standard, can_move_standard);
}

static bool has_long_standard(const Module *module, const PassSettings *settings) {
  return !settings->is_for_debugger && module_has_function(module->root, is_long_standard);
}

const Pass SPLIT_FUNCTIONS = {
    .name = "split-functions",
    .summary = "Cuts a func.func of more than 1,024 ops into parts, inside its loops too, and "
               "shares equal ones.",
    .run = split_standard_functions,
    .is_needed = has_long_standard,
};
