#!/usr/bin/env bats
# Programs that carry their expected output. To run one: TOY_PROGRAMS=small/tiny.mlir.

load ../helpers

@test "each program prints its output in the JIT, with and without -opt" {
  python_cases programs.Running
}

@test "and in the interpreter, which finds no fault in them" {
  python_cases programs.Interpreting
}

@test "long functions, which are outlined and cut into parts, still compute the same" {
  python_cases programs.Long
}

@test "built executables free their buffers" {
  python_cases programs.Freeing
}
