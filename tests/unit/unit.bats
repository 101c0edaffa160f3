#!/usr/bin/env bats
# Runs the C programs of this folder.

load ../helpers

setup() {
  UNIT=$TOY_BUILD/tests/unit
  TOY_SAMPLES=("$ROOT"/docs/examples/{.,library}/*.toy "$ROOT"/tests/front/*.toy)
  MLIR_SAMPLES=("$ROOT"/docs/examples/*.mlir "$ROOT"/tests/mlir/standard-ops.mlir)
}

@test "containers, source text, numbers and near names" {
  "$UNIT/support"
}

@test "the example of every op record is correct and reads back" {
  "$UNIT/records"
}

@test "a dialect that is registered at run time is read, verified, printed, hovered and rewritten" {
  "$UNIT/registry"
}

@test "a listener hears of every change that a pass makes, under a rule's name" {
  "$UNIT/listening" "$ROOT"/tests/programs/*/*
}

@test "each step of a pass leaves valid IR, by a rule that the reference has" {
  "$UNIT/steps" "$ROOT"/tests/programs/*/*
}

@test "an edit rebuilds only what it touches" {
  "$UNIT/caching"
}

@test "an edited Toy file equals a fresh open" {
  "$UNIT/incremental" 40 "${TOY_SAMPLES[@]}" "$ROOT"/tests/front/errors/*.toy
}

@test "an edited long function equals a fresh open" {
  local i
  {
    echo 'struct S { var a; } def twice(a) { return a * 2; }'
    echo 'def main(v0<2>) {'
    for i in {1..60}; do
      echo "  S s$i = {[1, -2]};; var v$i<2> = twice(v$((i - 1))) + -s$i.a;  # the next step"
    done
    echo '}'
  } >"$BATS_TEST_TMPDIR/long.toy"
  "$UNIT/incremental" 40 "$BATS_TEST_TMPDIR/long.toy"
}

@test "an edited MLIR file equals a fresh open" {
  "$UNIT/incremental" 20 "${MLIR_SAMPLES[@]}" "$ROOT"/tests/front/*.mlir
}

@test "a typo in Toy gives one error, near it" {
  run -0 "$UNIT/typos" "${TOY_SAMPLES[@]}"
  echo "# Toy: $output" >&3
}

@test "a typo in MLIR gives one error, near it" {
  run -0 "$UNIT/typos" "${MLIR_SAMPLES[@]}"
  echo "# MLIR: $output" >&3
}

@test "an edited long MLIR function equals a fresh open" {
  "$UNIT/incremental" 150 "$ROOT/tests/unit/long-function.mlir"
}
