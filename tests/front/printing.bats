#!/usr/bin/env bats
# What is printed of Toy and of MLIR, with MLIR's own tools as the judge.

load front

# our_ir_means_the_same FILE: mlir-opt sees no difference after we have read and printed the file.
our_ir_means_the_same() {
  mlir-opt --split-input-file "$1" >wanted.mlir
  mlir-opt --split-input-file --mlir-print-op-generic "$1" >generic.mlir
  mlir-opt --split-input-file --mlir-print-debuginfo "$1" >located.mlir
  local input form
  for input in "$1" wanted.mlir generic.mlir located.mlir; do
    for form in -emit=mlir --mlir-print-op-generic; do
      toyc --split-input-file "$form" "$input" >ours.mlir
      mlir-opt --split-input-file ours.mlir | diff wanted.mlir -
    done
  done
}

@test "Toy's syntax tree" {
  cd "$FRONT"
  toyc structs.toy -emit=ast | diff structs.ast -
}

@test "Toy's IR, which reads back in both forms" {
  toyc "$FRONT/structs.toy" -emit=mlir | diff "$FRONT/structs.ir" -
  toyc -x mlir "$FRONT/structs.ir" | diff "$FRONT/structs.ir" -
  toyc "$FRONT/structs.toy" --mlir-print-op-generic | toyc -x mlir - | diff "$FRONT/structs.ir" -
}

@test "the syntax tree needs only syntax, and the IR only names" {
  run -0 toyc -emit=ast - <<<'def main() { print(a); }'
  run -1 toyc -emit=mlir - <<<'def main() { print(a); }'
  run -0 toyc -emit=mlir - <<<'def main() { print([1, 2] + [1, 2, 3]); }'
}

@test "the program in docs/language.md prints what the page says" {
  awk '/^```/ { block++; next } block == 1' "$ROOT/docs/language.md" >page.toy
  toyc run page.toy | sed 's/ $//' |
    diff <(awk '/^```/ { block++; next } block == 3' "$ROOT/docs/language.md") -
}

@test "a scalable vector has one spelling" {
  run -0 toyc -x mlir - <<<'func.func private @f(vector< 2 x [4] x f32 >, vector<2x[4]xf32>)'
  [[ $output == *'@f(vector<2x[4]xf32>, vector<2x[4]xf32>)'* ]]
}

@test "inside the llvm dialect's types, only its real ones lose their prefix" {
  run -0 toyc -x mlir - --mlir-print-op-generic <<<'llvm.func @f(!llvm.ptr, !llvm.index, !llvm.)'
  [[ $output == *'!llvm.func<void (ptr, !llvm.index, !llvm.)>'* ]]
}

@test "mlir-opt accepts the example of every standard op" {
  require_tool mlir-opt mlir-22-tools
  "$TOY_BUILD/tests/unit/records" --print >examples.mlir
  mlir-opt --split-input-file examples.mlir >theirs.mlir
  (($(grep -c func theirs.mlir) > 400))
  accepts theirs.mlir
}

@test "each spelling of the standard ops keeps its meaning" {
  require_tool mlir-opt mlir-22-tools
  our_ir_means_the_same "$ROOT/tests/mlir/standard-ops.mlir"
}

@test "mlir-opt's own lowerings keep their meaning" {
  require_tool mlir-opt mlir-22-tools
  local pass
  cp "$ROOT/docs/examples/sgemm.mlir" stage.mlir
  for pass in convert-linalg-to-affine-loops lower-affine convert-scf-to-cf convert-to-llvm; do
    mlir-opt "--$pass" stage.mlir -o next.mlir
    mv next.mlir stage.mlir
    our_ir_means_the_same stage.mlir
  done
}

@test "valid MLIR beyond our records gives no diagnostic" {
  accepts "$FRONT/other-ops.mlir"
  [[ -z $output ]]
  require_tool mlir-opt mlir-22-tools
  local form
  for form in --mlir-print-local-scope --mlir-print-op-generic --mlir-print-debuginfo; do
    mlir-opt --split-input-file "$form" "$FRONT/other-ops.mlir" >theirs.mlir
    accepts theirs.mlir
    [[ -z $output ]]
  done
}

@test "the spellings of 2020 are read with warnings, and printed as today's" {
  accepts "$FRONT/old-spellings.mlir"
  [[ $output == *"today it is 'linalg.fill ins(%one : f32) outs(%A : memref<8x8xf32>)'"* ]]
  [[ $output == *"today it is 'strided<[8, 1]>'"* ]]
  toyc --split-input-file "$FRONT/old-spellings.mlir" >today.mlir
  accepts today.mlir
  [[ -z $output ]]
  require_tool mlir-opt mlir-22-tools
  sed '1,/^\/\/ -----/d' today.mlir | mlir-opt | grep -q 'call @printMemrefF32'
}

@test "tiny.matmul is read in each spelling of a product" {
  local t='tensor<2x2xf32>' spelling
  for spelling in "%a, %a : ($t, $t) -> $t" "%a, %a : $t, $t -> $t" "%a, %a : $t" \
    "(%a : $t, %a : $t) to $t"; do
    toyc -x mlir <<<"func.func @f(%a: $t) { %b = tiny.matmul $spelling return }" |
      grep -F "tiny.matmul %arg0, %arg0 : $t x $t -> $t"
  done
}
