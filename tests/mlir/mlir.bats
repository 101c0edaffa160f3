#!/usr/bin/env bats
# MLIR 22's own tools as judges of what we print and compute for the programs of tests/programs.

load ../helpers

@test "mlir-opt accepts each stage, and mlir-runner and lli print what we do" {
  require_tool mlir-runner mlir-22-tools
  require_tool lli llvm-22-runtime
  python_cases judging.Judged
}
