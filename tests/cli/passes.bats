#!/usr/bin/env bats
# Choosing passes, and the flags that watch them.
# shellcheck disable=SC2154 # bats' run sets $stderr

load cli

dumps() {
  toyc "$@" 2>&1 >/dev/null | sed -nE 's|^// -----// IR Dump After (.*) //----- //$|\1|p' | xargs
}

@test "passes run in order, however they are named" {
  toyc main.toy --inline --toy-shape-inference --canonicalize >expected
  run -1 grep -F '*xf64' expected
  toyc main.toy --pass-pipeline=inline,shape-inference,canonicalize | cmp - expected
  toyc main.toy -inline '--pass-pipeline=builtin.module(toy.func(shape-inference), canonicalize)' |
    cmp - expected
  fails 1 "run inline and toy-shape-inference first" main.toy --toy-to-affine --inline
}

@test "the standard pipeline finishes what the chosen passes began" {
  [[ $(toyc run main.toy --cse --inline) == "$PRINTED" ]]
  [[ $(dumps run main.toy --cse --mlir-print-ir-after-all) == "cse inline "*" convert-to-llvm" ]]
}

@test "an option of a pass is not ignored in silence" {
  run -0 --separate-stderr toyc main.toy --cse=depth=4 '--pass-pipeline=inline{limit=2,x}'
  has "$stderr" "'depth=4' is ignored"
  has "$stderr" "'limit=2,x' is ignored"
  run -0 --separate-stderr toyc "$EXAMPLES/tiny.mlir" --tiny-to-linalg \
    --one-shot-bufferize=bufferize-function-boundaries
  [[ -z $stderr ]]
}

@test "the IR is shown after every pass, after a change, or after one pass" {
  local passes=(main.toy --inline --cse --shape-inference --cse)
  [[ $(dumps "${passes[@]}" --mlir-print-ir-after-all) == "inline cse toy-shape-inference cse" ]]
  [[ $(dumps "${passes[@]}" --mlir-print-ir-after-change) == "inline toy-shape-inference" ]]
  [[ $(dumps "${passes[@]}" --mlir-print-ir-after=shape-inference) == toy-shape-inference ]]
  toyc main.toy --inline --mlir-print-ir-after-all >result 2>dump
  sed '1d;$d' dump | cmp - result
}

@test "the IR is shown before every pass, also before one that fails" {
  run -1 toyc main.toy -p inline,convert-to-llvm --mlir-print-ir-before-all
  [[ $(grep -c 'IR Dump' <<<"$output") == 2 ]]
  sed -n '/IR Dump Before convert-to-llvm/,/^}/p' <<<"$output" | sed 1d |
    cmp - <(toyc main.toy --inline)
}

@test "the bufferizing passes of older tutorials run" {
  toyc run "$EXAMPLES/tiny.mlir" --tiny-to-linalg --convert-elementwise-to-linalg \
    --arith-bufferize --linalg-bufferize --func-bufferize --finalizing-bufferize |
    cmp - <(toyc run "$EXAMPLES/tiny.mlir")
}

@test "the generic form and locations read back" {
  toyc main.toy --mlir-print-op-generic >generic.mlir
  grep -F '"toy.add"(' generic.mlir
  toyc generic.mlir | cmp - <(toyc main.toy)
  toyc main.toy --mlir-print-debuginfo >located.mlir
  grep 'toy.add .* loc("main.toy":2:' located.mlir
  [[ $(toyc run located.mlir) == "$PRINTED" ]]
}

@test "--mlir-timing has a row for each step, and they add up" {
  run -0 --separate-stderr toyc run main.toy --mlir-timing
  [[ $output == "$PRINTED" ]]
  local step
  for step in "parse and check" inline convert-to-llvm llvm-ir "generate code and run"; do
    has "$stderr" "%)  $step"
  done
  awk '/%\)  Total/ { total = $1; next } /%\)/ { sum += $1 }
       END { exit !(total > 0 && (sum - total) ^ 2 < 1e-12) }' <<<"$stderr"
}

@test "each part of a split file stands alone" {
  local part='func.func @main() -> i32 {\n  %%c = arith.constant %s : i32\n  return %%c : i32\n}\n'
  # shellcheck disable=SC2059
  printf "$part// -----\n$part// -----\n$part" 1 2 3 >parts.mlir
  [[ $(toyc run parts.mlir --split-input-file | xargs) == "1 2 3" ]]
  fails 1 "only one can be built" build parts.mlir -o out
  sed -i 's/constant 2/constant/' parts.mlir
  run -1 --separate-stderr toyc parts.mlir --cse
  [[ $(grep -oE 'constant [0-9]|// -----' <<<"$output" | xargs) == \
    "constant 1 // ----- // ----- constant 3" ]]
  fails 1 "error: " parts.mlir -o out
  [[ ! -e out ]]
}

@test "-emit=llvm runs under lli, and -emit=asm assembles" {
  require_tool lli llvm-22-runtime
  local level
  for level in -O0 -opt; do
    toyc main.toy -emit=llvm $level --threads=1 -o main.ll
    run -0 lli main.ll
    [[ $output == "$PRINTED" ]]
    toyc main.toy -emit=asm $level -o main.s
    cc main.s -o main
    [[ $(./main) == "$PRINTED" ]]
  done
}

@test "--explore lists and shows the stages that toyc goes through" {
  python "$BATS_TEST_DIRNAME/explore.py" Stages
}

@test "--explore ties IR, LLVM IR and assembly to their source" {
  python "$BATS_TEST_DIRNAME/explore.py" Origins
}

@test "--explore tells a stage that failed from one that does not exist" {
  write_wrong_toy
  run -0 toyc wrong.toy --explore
  [[ $output == *'"name":"toy-shape-inference"'*'"error":"2:10: '*'"}]}' ]]
  has "$(toyc wrong.toy --explore=inline)" toy.add
  fails 1 "toy-shape-inference, failed: 2:10: " wrong.toy --explore=assembly
  fails 2 "no stage '3'; from 0 to 2 they are: input, inline, cse" main.toy --inline --cse --explore=3
  fails 2 "no stage 'linker'" main.toy --explore=linker
}

@test "a file of exported functions is not optimized away" {
  echo 'def gram(a<2, 3>) { return matmul(a, transpose(a)); }' >kernel.toy
  has "$(toyc kernel.toy -opt)" 'toy.func @toy_gram(%arg0: tensor<2x3xf64>) -> tensor<2x2xf64>'
}

@test "the explorer's own spellings of its stages give its result" {
  echo 'def f(a<9, 1>, b<1, 9>) { return matmul(matmul(a, b), a); }' >chain.toy
  local stages
  stages=$(toyc chain.toy -opt --explore |
    python -c 'import json, sys; print(*(s["spelling"] for s in json.load(sys.stdin)["stages"][1:-2]), sep=",")')
  has "$stages" 'canonicalize{'
  toyc chain.toy -opt -emit=mlir-llvm | diff - <(toyc chain.toy -opt -p "$stages")
  [[ $(toyc --list-passes | grep -c '^  canonicalize') == 1 ]]
}

@test "a pass takes options in a flag and in a pipeline" {
  echo 'def f(a<9, 1>, b<1, 9>) { return matmul(matmul(a, b), a); }' >chain.toy
  toyc chain.toy --toy-shape-inference -o shaped.mlir
  lacks "$(toyc shaped.mlir --canonicalize=reassociate=false)" 'tensor<1x1xf64>'
  has "$(toyc shaped.mlir --canonicalize=reassociate)" 'tensor<1x1xf64>'
  has "$(toyc shaped.mlir -p 'canonicalize{reassociate=true}')" 'tensor<1x1xf64>'
  has "$(toyc shaped.mlir -p '--cse --canonicalize=reassociate')" 'tensor<1x1xf64>'
}
