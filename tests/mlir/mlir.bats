#!/usr/bin/env bats
# MLIR 22's own tools as judges of what we print and compute for the programs of tests/programs.

load ../helpers

@test "mlir-opt accepts each stage, and mlir-runner and lli print what we do" {
  require_tool mlir-runner mlir-22-tools
  require_tool lli llvm-22-runtime
  python_cases judging.Judged
}

@test "the example of every op of MLIR's dialects compiles to assembly" {
  "$TOY_BUILD/tests/unit/records" --print >"$BATS_TEST_TMPDIR/examples.mlir"
  toyc --split-input-file -emit=asm "$BATS_TEST_TMPDIR/examples.mlir" >"$BATS_TEST_TMPDIR/all.s"
  (($(grep -c '\.file' "$BATS_TEST_TMPDIR/all.s") > 400))
}
