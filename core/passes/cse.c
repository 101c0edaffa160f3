#include "ir/equivalence.h"
#include "ir/greedy.h"
#include "passes/pass.h"

static void simplify_region(Builder *builder, OpSet *known, const Region *region);

static void simplify_block(Builder *builder, OpSet *known, const Block *block, OpList *added) {
  EACH_OP (op, block) {
    // What lies inside these cannot, or may not be able to, see the values outside.
    OpSet own = {0};
    bool is_isolated = op_has_trait(op, OP_FUNCTION | OP_MODULE | OP_FOREIGN);
    for (size_t i = 0; i < op->region_count; i++)
      simplify_region(builder, is_isolated ? &own : known, op->regions[i]);
    op_set_free(&own);
    if (!op_is_pure(op) || op->region_count)
      continue;
    Op *first = op_set_intern(known, op);
    if (first == op) {
      vec_push(added, op);
      continue;
    }
    rewrite_under(builder, "reuse-equal-op", op);
    rewrite_remark(builder, "the same %s is already computed on line %zu", op->info->name,
                   rewrite_line_of(builder, first));
    rewrite_replace(builder, op, op_results(builder->arena, first));
  }
}

static void forget(OpSet *known, OpList *added, size_t kept) {
  while (added->count > kept)
    op_set_remove(known, vec_pop(added));
}

// The entry block dominates the others; between those, nothing is shared.
static void simplify_region(Builder *builder, OpSet *known, const Region *region) {
  OpList added = {0};
  size_t of_entry = 0;
  EACH_BLOCK (block, region) {
    simplify_block(builder, known, block, &added);
    of_entry = block == region->first ? added.count : of_entry;
    forget(known, &added, of_entry);
  }
  forget(known, &added, 0);
  vec_free(&added);
}

static bool eliminate_common_subexpressions(PassRun *run) {
  OpSet known = {0};
  Builder builder = builder_new(run->module);
  simplify_region(&builder, &known, run->module->root->regions[0]);
  op_set_free(&known);
  erase_dead_ops(run->module, NULL);
  return true;
}

const Pass CSE = {
    .name = "cse",
    .summary = "Replaces an op that has no effects by an earlier one that computes the same.",
    .run = eliminate_common_subexpressions,
    .ignores_shapes = true,
};
