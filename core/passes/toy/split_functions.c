// Every later step is faster on many short functions than on one of the same length, since each
// fits the processor's caches. And calls that were inlined again and again leave equal pieces.
#include "dialects/func.h"
#include "dialects/function_like.h"
#include "dialects/toy.h"
#include "ir/greedy.h"
#include "passes/loops/outline.h"
#include "passes/pass.h"

enum { LONG_FUNCTION = 1024, PART_LENGTH = 240, MOST_RESULTS = 16 };

// An exported function keeps all of its buffers, so that it can report a lack of memory.
static bool function_is_long(const Op *function) {
  if (!op_is(function, &TOY_FUNC) || !op_body(function) || op_attr(function, TOY_EXPORT))
    return false;
  size_t length = 0;
  for (const Op *op = op_body(function)->first; op && length <= LONG_FUNCTION; op = op->next)
    length++;
  return length > LONG_FUNCTION;
}

static bool can_move(const Op *op) {
  bool can = op_in_dialect(op, "toy") && !op->region_count &&
             !op_has_trait(op, OP_FOREIGN | OP_TERMINATOR | OP_CALL | OP_FUNCTION);
  for (size_t i = 0; can && i < op->operand_count; i++)
    can = op_operand_type(op, i)->kind == TYPE_TENSOR && type_is_static(op_operand_type(op, i));
  return can && (!op->result_count || type_is_static(op_result(op)->type));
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
    if (op_parent(use->user) != function)
      rewrite_set_operand(builder, use->user, (size_t)(use - use->user->operands), with);
  }
}

// MLIR does not look for a symbol beyond an op that it does not know, as `toy.func` is to it.
static void make_standard(Builder *builder, Op *function) {
  Arena *arena = builder->arena;
  Op *exit = op_body(function)->last;
  Types returned = values_types(arena, op_operands_from(arena, exit, 0));
  if (op_body(function)->next || !op_has_trait(exit, OP_RETURN) ||
      !types_equal(returned, function_type(function)->results))
    return;
  rewrite_set_record(builder, function, &FUNC_FUNC);
  rewrite_set_record(builder, exit, &FUNC_RETURN);
}

static void split_off(Outliner *self, Op *first, Op *last) {
  Builder builder = builder_new(self->module);
  ValueList results = {0}, arguments = {0};
  for (Op *op = first; op != last->next; op = op->next)
    if (op->result_count && is_used_after(op_result(op), last))
      arena_push(builder.arena, &results, op_result(op));
  if (results.count > MOST_RESULTS)
    return;
  builder_move_after(&builder, last);
  rewrite_under(&builder, "split-off-part", first);
  make_standard(&builder, op_parent(last));
  Op *part =
      outliner_move(self, (Outlining){first, last, .results = VALUES_OF(results)}, &arguments);
  rewrite_set_attr(&builder, part, TOY_PART, attr_unit());
  Op *call =
      build_call(&builder, &FUNC_CALL, outliner_share(self, part, "part"), VALUES_OF(arguments));
  for (size_t i = 0; i < results.count; i++)
    replace_uses_outside(&builder, results.items[i], part, &call->results[i]);
}

// Constants stay where they are; each part gets a copy of those that it needs.
static void split_function(Outliner *self, const Op *function) {
  block_number_ops(op_body(function));
  Op *first = NULL;
  EACH_OP (op, op_body(function)) {
    first = !can_move(op) || (!first && op_has_trait(op, OP_CONSTANT)) ? NULL : first ? first : op;
    if (first && op->order - first->order + 1 == PART_LENGTH) {
      split_off(self, first, op);
      first = NULL;
    }
  }
}

static bool split_functions(PassRun *run) {
  Outliner self;
  outliner_init(&self, run->module);
  OpList functions = pass_functions(run);
  VEC_EACH (function, &functions)
    if (function_is_long(*function))
      split_function(&self, *function);
  erase_dead_ops(run->module, NULL);
  vec_free(&functions);
  outliner_free(&self);
  return true;
}

static bool has_long_function(const Module *module, const PassSettings *settings) {
  (void)settings;
  return module_has_function(module->root, function_is_long);
}

const Pass TOY_SPLIT_FUNCTIONS = {
    .name = "toy-split-functions",
    .summary = "Cuts a Toy function of more than 1,024 ops of known shape into parts, and shares "
               "equal ones.",
    .run = split_functions,
    .is_needed = has_long_function,
};
