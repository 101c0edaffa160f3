#!/usr/bin/env bats
# A tool that is built from the dialect in lab/ judges what toyc makes of it.

load ../helpers

setup() {
  require_tool mlir-opt mlir-22-tools
  require_tool llvm-tblgen llvm-22
  LLVM_ROOT=$(dirname "$LLVM_BIN")
  [[ -e $LLVM_ROOT/include/mlir/IR/OpBase.td ]] || missing_tool "MLIR's TableGen" libmlir-22-dev
  export XDG_CACHE_HOME=$BATS_FILE_TMPDIR/cache
}

# The first call builds the tool.
with_lab_opt() {
  local folder
  require_tool mlir-tblgen mlir-22-tools
  require_tool c++ g++
  folder=$("$BATS_TEST_DIRNAME/build-lab-opt.sh" "$LLVM_ROOT" "$TOY_BUILD/judge")
  PATH=$folder:$PATH "$@"
}

@test "an out-of-tree tool's RUN lines are explored, run and checked" {
  require_tool FileCheck llvm-22-tools
  with_lab_opt python_cases own_tool
}
