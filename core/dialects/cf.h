// The cf dialect: branches between blocks.
#pragma once

#include "dialects/dialect.h"

// clang-format off
#define CF_OPS(X) \
  X(CF_BR) \
  X(CF_COND_BR) \
  X(CF_SWITCH) \
  X(CF_ASSERT)
// clang-format on

CF_OPS(DECLARE_OP)

// The parts of their records that the branches of this dialect and of the llvm dialect share.
#define FORMAT_TARGET(name) " $" name " (`(` $" name "Operands^ `:` type($" name "Operands) `)`)?"
#define FORMAT_BRANCH FORMAT_TARGET("dest") " attr-dict"
#define CONDITIONAL_BRANCH                                                        \
  .traits = OP_TERMINATOR | OP_SEGMENTED,                                         \
  .operands = FIELDS(ONE("condition", &T_BOOL), MANY("trueDestOperands", &T_ANY), \
                     MANY("falseDestOperands", &T_ANY)),                          \
  .attrs = ATTRS(OPTIONAL("branch_weights", &A_I32_ARRAY)),                       \
  .successors = SUCCESSORS({"trueDest", 1}, {"falseDest", 2}),                    \
  .format = "$condition (`weights` `(` $branch_weights^ `)`)? `,`" FORMAT_TARGET( \
      "trueDest") " `,`" FORMAT_TARGET("falseDest") " attr-dict"

// These take the op of the cf or of the llvm dialect.
Op *build_branch(Builder *builder, const OpInfo *info, Block *target, Values arguments);
Op *build_conditional_branch(Builder *builder, const OpInfo *info, Value *condition, Block *then,
                             Values then_arguments, Block *otherwise, Values other_arguments);
