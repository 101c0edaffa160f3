#!/usr/bin/env bats
# Each limit, at it and past it; and large inputs that once took quadratic time or crashed.

load front

# These two wrap standard input in a function.
toy() {
  { echo 'def main() {' && cat && echo '}'; } >input.toy
}

mlir() {
  { echo 'func.func @main(%c: i1) {' && cat && echo 'return }'; } >input.mlir
}

# nested COUNT OPEN INSIDE CLOSE
nested() {
  echo "$(repeat "$1" "$2")$3$(repeat "$1" "$4")"
}

@test "16 MiB of source" {
  head -c $((16 << 20)) /dev/zero | tr '\0' '#' >input.toy
  accepts input.toy
  echo >>input.toy
  refuses input.toy "limit of 16 MiB"
  mv input.toy input.mlir
  refuses input.mlir "limit of 16 MiB"
}

@test "256 levels of brackets" {
  toy <<<"$(nested 256 '(' 1 ')');"
  accepts input.toy
  toy <<<"$(nested 257 '(' 1 ')');"
  refuses input.toy "limit of 256"
  repeat 100000 '[' | toy
  refuses input.toy "limit of 256"
}

@test "256 levels of regions, in both forms" {
  nested 256 'scf.if %c { ' '' '} ' | mlir
  accepts input.mlir
  toyc input.mlir --mlir-print-op-generic | sed '1d; $d' >generic.mlir
  accepts generic.mlir
  local depth
  for depth in 257 300 70000; do
    nested "$depth" 'scf.if %c { ' '' '} ' | mlir
    refuses input.mlir "limit of 256"
  done
}

@test "256 levels of types and of structs" {
  echo "func.func private @f($(nested 255 '!toy.struct<' 'tensor<f64>' '>'))" >input.mlir
  accepts input.mlir
  echo "func.func private @f($(nested 256 '!toy.struct<' 'tensor<f64>' '>'))" >input.mlir
  refuses input.mlir "limit of 256"
  { echo 'struct S0 { var a; }' && numbered 255 'struct STHIS { SLAST a; }'; } >input.toy
  accepts input.toy
  echo 'struct Last { S255 a; }' >>input.toy
  refuses input.toy "limit of 256"
}

@test "types and aliases that double at each level" {
  { echo 'struct S0 { var a; }' && numbered 60 'struct STHIS { SLAST a; SLAST b; }'; } >input.toy
  refuses input.toy "1 MiB"
  { echo '#a0 = 1' && numbered 60 '#aTHIS = [#aLAST, #aLAST]'; } >input.mlir
  refuses input.mlir "32 MiB"
}

@test "long sums, signs and chains of calls are not nesting" {
  toy <<<"print($(repeat 50000 '1 + ')$(repeat 70000 -)1);"
  accepts input.toy
  toy <<<"print($(repeat 70000 -));"
  refuses input.toy "expected an expression"
  toy <<<'print(f20000([1, 2, 3]));'
  echo 'def f0(a) { return a + [1, 2]; }' >>input.toy
  numbered 20000 'def fTHIS(a) { return fLAST(a); }' >>input.toy
  refuses input.toy "cannot add"
  [[ $output == *"through 19937 more calls"* ]]
}

@test "rank 16" {
  toy <<<"print($(nested 16 '[' 1 ']')); var _a<$(repeat 16 '1, ')> = 1;"
  accepts input.toy
  toy <<<"print($(nested 17 '[' 1 ']'));"
  refuses input.toy "rank 16"
  toy <<<"var _a<$(repeat 17 '1, ')> = 1;"
  refuses input.toy "rank 16"
  mlir <<<"%t = tensor.empty() : tensor<$(repeat 16 1x)f32>"
  accepts input.mlir
  mlir <<<"%t = tensor.empty() : tensor<$(repeat 17 1x)f32>"
  refuses input.mlir "rank 16"
}

@test "2^31 elements" {
  toy <<<'var _a<32768, 65536> = 1;'
  accepts input.toy
  toy <<<'var _a<65536, 65536, 65536, 65536> = 1;'
  refuses input.toy "2^31 elements"
  toy <<<'var a<65536, 1> = 1; print(matmul(a, transpose(a)));'
  refuses input.toy "2^31 elements"
  mlir <<<'%t = tensor.empty() : tensor<2147483648xf32>'
  accepts input.mlir
  # MLIR has no such limit, so only compiling it is refused.
  mlir <<<'%t = tensor.empty() : tensor<2147483649xf32>'
  accepts input.mlir
  run -1 toyc input.mlir --one-shot-bufferize
  [[ $output == *"2^31 elements"* ]]
}

@test "1,000,000 operations after inlining" {
  doubling() {
    toy <<<"print(f$1(1));"
    echo 'def f0(a) { return a + a; }' >>input.toy
    numbered "$1" 'def fTHIS(a) { return fLAST(a) + fLAST(a); }' >>input.toy
  }
  doubling 18
  accepts input.toy
  doubling 19
  refuses input.toy "1,000,000 operations"
  doubling 100
  refuses input.toy "1,000,000 operations"
}

@test "100,000 instances" {
  numbered 100000 'var aTHIS<THIS> = 1; same(aTHIS);' | toy
  echo 'def same(a) { return a; }' >>input.toy
  accepts input.toy
  echo 'def more() { same([[1]]); }' >>input.toy
  refuses input.toy "100,000 function instances"
}

@test "200 diagnostics" {
  numbered 200 'print(aTHIS);' | toy
  run -1 check input.toy
  [[ $(grep -c ': error: ' <<<"$output") == 200 && $output != *more-errors* ]]
  numbered 250 'call @fTHIS() : () -> ()' | mlir
  run -1 check input.mlir
  [[ $(grep -c ': error: ' <<<"$output") == 201 && $output == *"50 more diagnostics"* ]]
  numbered 250 'var aTHIS = 1;' | toy
  accepts input.toy
  [[ $output == *"[more-warnings]"* ]]
}

@test "a typo in a literal of 100,000 numbers" {
  toy <<<"print($(repeat 100000 '1.5, ')1]);"
  refuses input.toy "found ']'"
  toy <<<"print([$(repeat 100000 '1.5; ')1]);"
  refuses input.toy "found ';'"
  mlir <<<"%a = arith.constant dense<$(repeat 99999 '1.5, ')1.0]> : tensor<100000xf64>"
  refuses input.mlir "found ','"
  mlir <<<"%a = arith.constant dense<[$(repeat 99999 '1.5; ')1.0]> : tensor<100000xf64>"
  refuses input.mlir "found ';'"
}

@test "70,000 comments in a row" {
  repeat 70000 '# 1, 2\n' | toy
  accepts input.toy
  repeat 70000 '// 1, 2\n' | mlir
  accepts input.mlir
}

@test "a very long line, operand list or name" {
  repeat 100000 'scf.if %c { } ' | mlir
  accepts input.mlir
  { echo 'my.op %a' && numbered 100000 ', %aTHIS'; } | mlir
  accepts input.mlir
  toy <<<"print($(repeat 100000 a));"
  refuses input.toy "unknown variable"
  ((${#output} < 3000))
}

@test "repeats nest to the limit, through calls, and no further" {
  nested() {
    echo 'def f0(x) { return x + 1; }'
    for ((i = 1; i <= $1; i++)); do echo "def f$i(x) { return repeat(1, f$((i - 1)), x); }"; done
    echo "def main() { print(f$1(1)); }"
  }
  run -0 toyc run -x toy - < <(nested 64)
  [[ $output == '2.000000 ' ]]
  run -1 toyc run -x toy - < <(nested 100)
  [[ $output == *"repeats nest deeper in 'f65' than the limit of 64 levels"* ]]
}
