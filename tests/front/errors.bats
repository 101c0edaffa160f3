#!/usr/bin/env bats
# Each file of errors/ says, in a comment on each line, which error belongs there.

load front

has_its_errors() {
  local file=$FRONT/errors/$1 line text
  run -1 toyc check "$file"
  sed -nE 's/^[^ ]+:([0-9]+):[0-9]+: error: (.*)/\1 \2/p' <<<"$output" >found
  grep -nE '(#|//) error: ' "$file" | sed -E 's/^([0-9]+):.*(#|\/\/) error: /\1 /' >wanted
  diff <(cut -d' ' -f1 wanted) <(cut -d' ' -f1 found)
  while read -r line text; do
    grep "^$line " found | grep -qF -- "$text" || { echo "line $line lacks: $text" && return 1; }
  done <wanted
}

@test "Toy: syntax" { has_its_errors syntax.toy; }
@test "Toy: names" { has_its_errors names.toy; }
@test "Toy: shapes" { has_its_errors shapes.toy; }
@test "MLIR: syntax" { has_its_errors syntax.mlir; }
@test "MLIR: the verifier" { has_its_errors rules.mlir; }

@test "the report in docs/diagnostics.md is what toyc prints" {
  awk '/^```/ { block++; next } block == 1' "$ROOT/docs/diagnostics.md" >product.toy
  run -1 toyc check product.toy
  diff <(awk '/^```/ { block++; next } block == 3' "$ROOT/docs/diagnostics.md") - <<<"$output"
}

@test "each example in docs/diagnostics.md gives its code and message" {
  local code language example message rows=0
  while IFS='|' read -r code language example message; do
    run toyc run -x "${language,,}" - <<<"$example"
    [[ $output == *": $message [$code]"* ]]
    rows=$((rows + 1))
  done < <(grep -E '^\| [^ ]+ \| (Toy|MLIR) \|' "$ROOT/docs/diagnostics.md" |
    sed -E 's/`//g; s/^\| //; s/ \|$//; s/ \| /|/g')
  ((rows > 15))
}

@test "docs/diagnostics.md has every code" {
  local code
  sed -nE 's/^ *X\([A-Z_]+, "([a-z-]+)".*/\1/p' "$ROOT/core/support/diagnostic.h" >codes
  [[ -s codes ]]
  while read -r code; do
    grep -qF "\`$code\`" "$ROOT/docs/diagnostics.md"
  done <codes
}

@test "warnings do not change the exit status" {
  echo 'def main() { var a = 1; var _b = 2; return; print(1); }' >warned.toy
  accepts warned.toy
  [[ $(grep -c ': warning: ' <<<"$output") == 2 && $output == *"unused variable 'a'"* ]]
}

@test "a file in the other language gets one error that says so" {
  cp "$ROOT/docs/examples/sgemm.mlir" mlir.toy
  sed -i '/^ *\/\//d; /^!/d' mlir.toy
  refuses mlir.toy "looks like MLIR"
  grep -v '#' "$ROOT/docs/examples/matmul.toy" >toy.mlir
  refuses toy.mlir "looks like Toy"
}

@test "a syntax error in a known op shows how the op is written" {
  run -1 toyc check -x mlir <<<'func.func @f(%a: f32) { %b = arith.addf %a, %a : (f32, f32) -> f32 return }'
  [[ $output == *"found a signature, which 'arith.addf' does not take"* ]]
  [[ $output == *"note: it is written like this: %"*" = arith.addf %"* ]]
}

@test "an op that is merely not known gets no diagnostic" {
  run -0 toyc check -x mlir <<<'func.func @f(%m: memref<2xf32>) {
    %t = tensor_load %m : memref<2xf32>
    %u = tiny.sub %t, %t : tensor<2xf32>
    return
  }'
  [[ -z $output ]]
}

@test "rare forms of valid MLIR get no diagnostic" {
  accepts "$FRONT/valid.mlir"
  [[ -z $output ]]
}

@test "an unknown op's operand that is defined nowhere gets a warning" {
  echo 'func.func @f(%x: i32) { %y = my.add %x, %nope : i32 return }' >input.mlir
  accepts input.mlir
  [[ $output == *"warning: '%nope' is not defined here [unknown-value]"* ]]
}

@test "a fork's own toy.exp or toy.sum is an unknown op, and no error" {
  run -0 toyc check "$BATS_TEST_DIRNAME/forks.mlir"
  [[ $(grep -c 'warning: .* is not the built-in' <<<"$output") == 6 && $output != *%ours* ]]
}
