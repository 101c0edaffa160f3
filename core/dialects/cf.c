#include "dialects/cf.h"

#include "ir/verifier.h"

Op *build_branch(Builder *builder, const OpInfo *info, Block *target, Values arguments) {
  return build_op(builder, info, (OpParts){.operands = arguments, .successors = &target});
}

Op *build_conditional_branch(Builder *builder, const OpInfo *info, Value *condition, Block *then,
                             Values then_arguments, Block *otherwise, Values other_arguments) {
  Values operands = values_join(builder->arena, VALUES(condition),
                                values_join(builder->arena, then_arguments, other_arguments));
  NamedAttr segments =
      SEGMENTS(builder, 1, (int64_t)then_arguments.count, (int64_t)other_arguments.count);
  return build_op(builder, info,
                  (OpParts){operands, {0}, {&segments, 1}, (Block *[]){then, otherwise}});
}

Block *block_split_before(Arena *arena, Op *op, Types arguments) {
  Block *rest = region_add_block(arena, op->block->region, op->block, arguments);
  for (Op *next; op; op = next) {
    next = op->next;
    op_move(op, rest, NULL);
  }
  return rest;
}

const OpInfo CF_BR = {
    .name = "cf.br",
    .old_names = "br",
    .summary = "Goes to a block, with its arguments.",
    .example = "cf.br ^loop(%i : index)",
    .traits = OP_TERMINATOR,
    .operands = {T_ANY | T_VARIADIC},
    .successor_count = 1,
    .format = " $successor$attrs",
};

void conditional_branch_verify(Check *check, const Op *op) {
  if (check_segments(check, 3))
    check_that(check, op_segment(op, 0).count == 1, "needs one condition");
}

const OpInfo CF_COND_BR = {
    .name = "cf.cond_br",
    .old_names = "cond_br",
    .summary = "Goes to the first block if the condition is true, else to the second.",
    .example = "cf.cond_br %more, ^body(%i : index), ^done",
    .traits = OP_TERMINATOR,
    .operands = {T_BOOL, T_ANY | T_VARIADIC},
    .successor_count = 2,
    .format = FORMAT_CONDITIONAL_BRANCH,
    .verify = conditional_branch_verify,
};

const OpInfo CF_ASSERT = {
    .name = "cf.assert",
    .old_names = "assert",
    .summary = "Ends the program with a message unless the condition is true.",
    .example = "cf.assert %fits, \"too large\"",
    .operands = {T_BOOL},
    .attrs = ATTRS(REQUIRED("msg", ATTR_STRING)),
    .format = " $operand, $attr(msg)$attrs",
};

const Dialect CF_DIALECT = {"cf", "Branches between blocks.", OP_TABLE(CF_OPS), false};
