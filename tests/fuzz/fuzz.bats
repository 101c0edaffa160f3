#!/usr/bin/env bats
# The checks of each fuzz target, on its seeds and on what it has found. `./dev fuzz` looks for more.

load ../helpers

@test "each fuzz target passes on its seeds and on its past findings" {
  require_tool mlir-opt mlir-22-tools
  /usr/bin/python3 -c 'import numpy' 2>/dev/null || missing_tool numpy python3-numpy
  /usr/bin/python3 -B "$BATS_TEST_DIRNAME/seeds.py" "$BATS_TEST_TMPDIR" "${LLVM_BIN%/bin}" "$TOY_BIN/toyc"
  shopt -s nullglob
  local target
  for target in $(basename -s .c "$BATS_TEST_DIRNAME"/*.c); do
    # Given no file, a target fails.
    "$TOY_BUILD/tests/fuzz/$target" "$BATS_TEST_TMPDIR/$target"/*
    for finding in "$BATS_TEST_DIRNAME/found/$target"/*; do
      "$TOY_BUILD/tests/fuzz/$target" "$finding"
    done
  done
}
