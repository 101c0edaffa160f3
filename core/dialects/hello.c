#include "dialects/hello.h"

#include "dialects/arith.h"
#include "dialects/tensor_values.h"

const OpInfo HELLO_CONSTANT = {
    .name = "hello.constant",
    .summary = "A tensor whose elements are given.",
    .example = "%a = hello.constant dense<[1.0, 2.0]> : tensor<2xf64>",
    .traits = OP_PURE | OP_CONSTANT,
    .results = RESULT(&T_F64_TENSOR),
    .attrs = ATTRS(REQUIRED("value", &A_DENSE)),
    .format = FORMAT_CONSTANT,
    .verify = constant_verify,
    .evaluate = evaluate_constant,
};

const OpInfo HELLO_PRINT = {
    .name = "hello.print",
    .summary = "Prints each element as `%f`, a row to a line.",
    .example = "hello.print %a : tensor<2xf64>",
    .traits = OP_PRINTS,
    .operands = FIELDS(ONE("input", ANY_OF(&T_F64_TENSOR, &T_MEMREF))),
    .format = FORMAT_PRINT,
};

const OpInfo HELLO_WORLD = {
    .name = "hello.world",
    .summary = "Prints `Hello, World!` and a newline.",
    .example = "hello.world",
    .traits = OP_PRINTS,
    .format = "attr-dict",
};

const Dialect HELLO_DIALECT = {
    .name = "hello",
    .summary = "Constants and printing.",
    .ops = OP_TABLE(HELLO_OPS),
    .is_complete = true,
};
