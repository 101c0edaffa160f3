#!/usr/bin/env bats
# Dialects and rules from TableGen files, as their author meets them in toyc and in the server.
# tests/judge compares their syntax, checks and rewrites with MLIR's.

load ../helpers

setup() {
  require_tool llvm-tblgen llvm-22
  [[ -e $(dirname "$LLVM_BIN")/include/mlir/IR/OpBase.td ]] ||
    missing_tool "MLIR's TableGen" libmlir-22-dev
  export XDG_CACHE_HOME=$BATS_FILE_TMPDIR/cache
  unset TOY_TBLGEN TOY_MLIR_INCLUDE
}

@test "ops and rules on Toy.td and Tiny.td run" {
  python_cases td_rules.Homework
}

@test "rules that are wrong, endless or in C++, and mutants of a file" {
  python_cases td_rules.Trouble
}

@test "Toy.td and Tiny.td are valid for mlir-tblgen, and declare only ops of ours" {
  require_tool mlir-tblgen mlir-22-tools
  python_cases td_rules.BuiltInFiles
}

@test "toyc finds definitions by its flags and by toy.json" {
  python_cases td_loading.Finding td_loading.ProjectFile
}

@test "a user's dialect that has the name of one of ours" {
  python_cases td_loading.Namesakes
}

@test "the cache, and an llvm-tblgen that is missing or goes wrong" {
  python_cases td_loading.Evaluating
}

@test "each feature of the server, on a dialect and on homework" {
  python_cases td_server.Features td_server.Homework
}

@test "the server follows files that change or break, and never waits for them" {
  python_cases td_server.Changes
}

@test "the server works out which files count" {
  python_cases td_server.Guessing
}

@test "the page on dialects shows its examples, and prints what it shows" {
  local page=$ROOT/docs/your-dialect.md file
  cd "$BATS_TEST_TMPDIR"
  for file in "$ROOT"/docs/examples/dialect/*; do
    [[ $(<"$page") == *"$(<"$file")"* ]]
  done
  cp "$ROOT"/docs/examples/dialect/*.td .
  python3 -B "$ROOT/tests/docs/sessions.py" "$page"
}

@test "rules name the functions for models, and an op of one's own takes a function's place" {
  cd "$BATS_TEST_TMPDIR"
  cat >rules.td <<'TD'
include "toy/Models.td"
def : Pat<(Toy_LogOp (Toy_ExpOp $x)), (replaceWithValue $x)>;
TD
  run -0 toyc run -x toy --td=rules.td - <<<'def main() { print(log(exp(1000))); }'
  [[ $output == '1000.000000 ' ]]
  cat >own.td <<'TD'
include "toy/Toy.td"
def Toy_SumOp : Toy_Op<"sum", [Pure, SameOperandsAndResultType]> {
  let arguments = (ins F64Tensor:$a, F64Tensor:$b);
  let results = (outs F64Tensor:$result);
}
def : Pat<(Toy_SumOp $x, $y), (Toy_AddOp $x, $y)>;
TD
  run -0 toyc run -x toy --td=own.td - <<<'def main() { print(sum([1], [2])); }'
  [[ $output == '3.000000 ' ]]
}
