#include "dialects/arith.h"
#include "dialects/cf.h"
#include "dialects/loop_like.h"
#include "dialects/scf.h"
#include "ir/conversion.h"
#include "passes/decompose.h"

// Moves what follows the op to a new block, whose arguments stand for the op's results.
static Block *split_after(Builder *builder, Op *op) {
  Types types = values_types(builder->arena, op_results(builder->arena, op));
  Block *rest = rewrite_split_block(builder, op->next, types);
  for (size_t i = 0; i < op->result_count; i++)
    rewrite_replace_uses(builder, &op->results[i], block_argument(rest, i));
  return rest;
}

// Erases a block's terminator, leaves the builder in its place, and returns its operands.
static Values reopen(Builder *builder, Block *block) {
  Values operands = op_operands_from(builder->arena, block->last, 0);
  rewrite_erase(builder, block->last);
  builder->block = block;
  builder->before = NULL;
  return operands;
}

static void inline_regions(Builder *builder, const Op *op) {
  for (size_t i = op->region_count; i--;)
    rewrite_take_blocks(builder, op->block->region, op->regions[i], op->block);
}

static void lower_for(Builder *builder, Op *op) {
  Arena *arena = builder->arena;
  Block *rest = split_after(builder, op), *test = op_body(op);
  Block *body = rewrite_split_block(builder, test->first, (Types){0});
  Values arguments = VALUES_OF(test->arguments);
  build_branch(builder, &CF_BR, test,
               values_join(arena, VALUES(op_operand(op, 0)), loop_initial_values(arena, op)));

  Values carried = reopen(builder, op->regions[0]->last);
  Value *next =
      build_value(builder, &ARITH_ADDI, NULL, VALUES(arguments.items[0], op_operand(op, 2)));
  build_branch(builder, &CF_BR, test, values_join(arena, VALUES(next), carried));

  *builder = builder_at_end(builder, test);
  Value *goes_on = build_comparison(builder, op_attr(op, "unsignedCmp") ? CMP_ULT : CMP_SLT,
                                    arguments.items[0], op_operand(op, 1));
  build_conditional_branch(builder, &CF_COND_BR, goes_on, body, NO_VALUES, rest,
                           (Values){arguments.items + 1, op->result_count});
}

static void lower_if(Builder *builder, Op *op) {
  Block *rest = split_after(builder, op), *otherwise = op->regions[1]->first;
  build_conditional_branch(builder, &CF_COND_BR, op_operand(op, 0), op_body(op), NO_VALUES,
                           otherwise ? otherwise : rest, NO_VALUES);
  for (size_t i = 0; i < op->region_count; i++)
    if (op->regions[i]->last)
      build_branch(builder, &CF_BR, rest, reopen(builder, op->regions[i]->last));
}

static void lower_while(Builder *builder, Op *op) {
  Block *rest = split_after(builder, op);
  build_branch(builder, &CF_BR, op_body(op), op_operands_from(builder->arena, op, 0));
  Values tested = reopen(builder, op->regions[0]->last);
  Values passed = {tested.items + 1, tested.count - 1};
  build_conditional_branch(builder, &CF_COND_BR, tested.items[0], op->regions[1]->first, passed,
                           rest, passed);
  build_branch(builder, &CF_BR, op_body(op), reopen(builder, op->regions[1]->last));
}

// For `scf.index_switch`, and for `scf.execute_region`, which is one with no cases.
static void lower_choice(Builder *builder, Op *op) {
  Block *rest = split_after(builder, op), *last = op->block;
  const Attr *cases = op_attr(op, "cases");
  for (size_t i = 1; i < op->region_count; i++) {
    Value *is_it = build_comparison(builder, CMP_EQ, op_operand(op, 0),
                                    build_index(builder, cases->integers[i - 1]));
    last = rewrite_add_block(builder, last->region, last, (Types){0});
    build_conditional_branch(builder, &CF_COND_BR, is_it, op->regions[i]->first, NO_VALUES, last,
                             NO_VALUES);
    *builder = builder_at_end(builder, last);
  }
  build_branch(builder, &CF_BR, op_body(op), NO_VALUES);
  for (size_t i = 0; i < op->region_count; i++)
    EACH_BLOCK (block, op->regions[i])
      if (op_is(block->last, &SCF_YIELD))
        build_branch(builder, &CF_BR, rest, reopen(builder, block));
}

static bool is_structured(const Op *op) {
  return op_is(op, &SCF_FOR) || op_is(op, &SCF_IF) || op_is(op, &SCF_WHILE) ||
         op_is(op, &SCF_INDEX_SWITCH) || op_is(op, &SCF_EXECUTE_REGION);
}

static bool check(PassRun *run, const Op *op) {
  if (op_in_dialect(op, "scf") && op_has_trait(op, OP_FOREIGN))
    return pass_fail(run, op, "%s", opaque_op_obstacle(run->module->context, op));
  const Op *parent = op_parent(op);
  if (is_structured(op) && !is_structured(parent) && !op_has_trait(parent, OP_FUNCTION))
    return pass_fail(run, op, "it stands in '%s', which cannot hold branches; lower that first",
                     parent->info->name);
  return true;
}

// From the end, so that each split moves only the ops up to the previous one; and an op before
// those inside it, which could not hold their blocks.
static void lower_all_in(Builder *builder, Op *op) {
  OpList inner = {0};
  for (size_t i = 0; i < op->region_count; i++)
    EACH_BLOCK (block, op->regions[i])
      EACH_OP (candidate, block)
        if (candidate->region_count)
          vec_push(&inner, candidate);
  if (is_structured(op)) {
    builder_move_before(builder, op);
    rewrite_under(builder, "lower-to-branches", op);
    if (op_is(op, &SCF_FOR))
      lower_for(builder, op);
    else if (op_is(op, &SCF_IF))
      lower_if(builder, op);
    else if (op_is(op, &SCF_WHILE))
      lower_while(builder, op);
    else
      lower_choice(builder, op);
    inline_regions(builder, op);
    rewrite_erase(builder, op);
  }
  while (inner.count)
    lower_all_in(builder, vec_pop(&inner));
  vec_free(&inner);
}

static bool convert_scf_to_cf(PassRun *run) {
  Builder builder = builder_new(run->module);
  if (!decompose(run, DECOMPOSE_LOOPS))
    return false;
  OpList ops = op_collect(run->module->root, NULL);
  bool succeeded = true;
  VEC_EACH (op, &ops)
    succeeded = succeeded && check(run, *op);
  if (succeeded)
    lower_all_in(&builder, run->module->root);
  vec_free(&ops);
  return succeeded;
}

const Pass CONVERT_SCF_TO_CF = {
    .name = "convert-scf-to-cf",
    .summary = "Lowers structured loops and conditionals to blocks and branches.",
    .run = convert_scf_to_cf,
    .aliases = "convert-loop-to-std convert-scf-to-std",
};
