#!/usr/bin/env bats
# MLIR judges what toyc makes of a dialect that is not built in: mlir-opt for upstream's, and for
# the one in lab/ a tool that is built from it. For a long run:
#   TOY_SEEDS=0-99 ./dev test tests/judge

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

@test "a dialect from TableGen is read, printed, checked and rewritten as by its own tool" {
  with_lab_opt python_cases loaded_dialects.Lab
}

@test "upstream's declarative ops are read and printed as by mlir-opt, and most mistakes caught" {
  python_cases loaded_dialects.Upstream
}
