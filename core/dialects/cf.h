// The cf dialect: branches between blocks.
#pragma once

#include "dialects/dialect.h"

// clang-format off
#define CF_OPS(X) \
  X(CF_BR) \
  X(CF_COND_BR) \
  X(CF_ASSERT)
// clang-format on

CF_OPS(DECLARE_OP)

#define FORMAT_CONDITIONAL_BRANCH " $operand$hint, $successor, $successor$attrs"

void conditional_branch_verify(Check *check, const Op *op);

// These take the op of the cf or of the llvm dialect.
Op *build_branch(Builder *builder, const OpInfo *info, Block *target, Values arguments);
Op *build_conditional_branch(Builder *builder, const OpInfo *info, Value *condition, Block *then,
                             Values then_arguments, Block *otherwise, Values other_arguments);
// Moves the op and all after it to a new block, which follows the old one.
Block *block_split_before(Arena *arena, Op *op, Types arguments);
