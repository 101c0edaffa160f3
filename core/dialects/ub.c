#include "dialects/ub.h"

const OpInfo UB_POISON = {
    .name = "ub.poison",
    .summary = "A value that nothing may depend on, such as a vector before its lanes are set.",
    .example = "%v = ub.poison : vector<4xf32>",
    .traits = OP_PURE,
    .results = RESULT(&T_ANY),
    .attrs = ATTRS(DEFAULTED("value", &A_ANY, "#ub.poison")),
    .format = "attr-dict `:` type($result)",
    .uncovered = "<",
    .may_be_foreign = true,
};

const OpInfo UB_UNREACHABLE = {
    .name = "ub.unreachable",
    .summary = "Ends a block that is never reached.",
    .example = "ub.unreachable",
    .traits = OP_TERMINATOR,
    .format = "attr-dict",
};

const Dialect UB_DIALECT = {
    .name = "ub",
    .summary = "Undefined values and paths.",
    .ops = OP_TABLE(UB_OPS),
};
