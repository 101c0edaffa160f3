#include "dialects/cf.h"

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

const OpInfo CF_BR = {
    .name = "cf.br",
    .old_names = "br",
    .summary = "Goes to a block, with its arguments.",
    .example = "cf.br ^loop(%i : index)",
    .traits = OP_TERMINATOR,
    .operands = FIELDS(MANY("destOperands", &T_ANY)),
    .successors = SUCCESSORS({"dest", 0}),
    .format = FORMAT_BRANCH,
};

const OpInfo CF_COND_BR = {
    .name = "cf.cond_br",
    .old_names = "cond_br",
    .summary = "Goes to the first block if the condition is true, else to the second.",
    .example = "cf.cond_br %more, ^body(%i : index), ^done",
    CONDITIONAL_BRANCH,
};

const OpInfo CF_ASSERT = {
    .name = "cf.assert",
    .old_names = "assert",
    .summary = "Ends the program with a message unless the condition is true.",
    .example = "cf.assert %fits, \"too large\"",
    .operands = FIELDS(ONE("arg", &T_BOOL)),
    .attrs = ATTRS(REQUIRED("msg", &A_STRING)),
    .format = "$arg `,` $msg attr-dict",
};

const Dialect CF_DIALECT = {
    .name = "cf",
    .summary = "Branches between blocks.",
    .ops = OP_TABLE(CF_OPS),
};
