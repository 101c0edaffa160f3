#!/usr/bin/env bats
# Programs that cannot be compiled, or that fail as they run.

load ../helpers

# fails_with PATTERN: the body of a `main` on standard input fails alike with and without -opt.
fails_with() {
  local level program=$BATS_TEST_TMPDIR/program.mlir
  printf 'func.func @main() {\n%s\nreturn\n}\n' "$(cat)" >"$program"
  for level in -O0 -opt; do
    run -1 toyc run "$level" "$program"
    # shellcheck disable=SC2053 # it is a pattern
    [[ $output == $1 ]]
  done
}

@test "a failed assertion is reported after what was printed before it" {
  fails_with $'before\nerror: 100%s wrong' <<'MLIR'
    %no = arith.constant false
    vector.print str "before\n"
    cf.assert %no, "100%s wrong"
MLIR
}

@test "a size that wraps around is out of memory" {
  fails_with 'error: out of memory*' <<'MLIR'
    %size = arith.constant 4611686018427387905 : index
    %m = memref.alloc(%size) : memref<?xf32>
    toy.print_result %m : memref<?xf32>
MLIR
}

@test "a zero in a vector of divisors gives no number, nor does the least integer by -1" {
  fails_with 'error: an integer was divided by zero' <<'MLIR'
    %some = arith.constant dense<[1, 0]> : vector<2xi32>
    %quotient = arith.divsi %some, %some : vector<2xi32>
    vector.print %quotient : vector<2xi32>
MLIR
  fails_with 'error: the least integer was divided by -1' <<'MLIR'
    %least = arith.constant -2147483648 : i32
    %minus = arith.constant -1 : i32
    %quotient = arith.divsi %least, %minus : i32
    vector.print %quotient : i32
MLIR
}

@test "a division by a constant zero gives no number" {
  fails_with 'error: an integer was divided by zero' <<'MLIR'
    %zero = arith.constant 0 : i32
    %quotient = arith.divsi %zero, %zero : i32
    vector.print %quotient : i32
MLIR
}

@test "a form of a known op that has no lowering is named as such" {
  fails_with "*'arith.bitcast': this form of it can be read, but not compiled*" <<'MLIR'
    %reals = memref.alloc() : memref<2xf32>
    %bits = arith.bitcast %reals : memref<2xf32> to memref<2xi32>
    memref.dealloc %bits : memref<2xi32>
MLIR
}

@test "the error for an op of another dialect says how MLIR's passes lower it" {
  require_tool mlir-opt mlir-22-tools
  fails_with "*'tosa.abs': *; have MLIR lower it first, with --tool=mlir-opt *" <<'MLIR'
    %c0 = arith.constant 0 : index
    %a = arith.constant dense<-2.0> : tensor<1xf32>
    %b = tosa.abs %a : (tensor<1xf32>) -> tensor<1xf32>
    %x = tensor.extract %b[%c0] : tensor<1xf32>
    vector.print %x : f32
MLIR
  local advice
  read -ra advice < <(grep -o -- "--tool=[^[]*" <<<"$output" | tr -d "'")
  run -0 toyc run "$BATS_TEST_TMPDIR/program.mlir" "${advice[@]}"
  [[ $output == 2 ]]
}

@test "ops whose operands do not fit each other are errors" {
  fails_with '*error: *' <<'MLIR'
    %v = arith.constant dense<1.0> : vector<2xf32>
    %w = vector.outerproduct %v : vector<2xf32>, vector<2xf32>
MLIR
  fails_with "*'vector.broadcast' op cannot make vector<3xf32> of vector<2xf32>*" <<'MLIR'
    %v = arith.constant dense<1.0> : vector<2xf32>
    %w = vector.broadcast %v : vector<2xf32> to vector<3xf32>
MLIR
  fails_with "*'linalg.conv_1d' op reaches outside dimension 0 of memref<3xf32>*" <<'MLIR'
    %m = memref.alloca() : memref<3xf32>
    linalg.conv_1d ins(%m, %m : memref<3xf32>, memref<3xf32>) outs(%m : memref<3xf32>)
MLIR
  fails_with "*'tensor.extract_slice' op has sizes that are not those of tensor<3xf32>*" <<'MLIR'
    %t = tensor.empty() : tensor<4xf32>
    %part = tensor.extract_slice %t[0] [2] [1] : tensor<4xf32> to tensor<3xf32>
MLIR
}

@test "a tensor of unknown rank cannot be handed on, and the error says what to do" {
  fails_with "*the shape of its operand is not known; cast it to a ranked tensor first*" <<'MLIR'
    %t = arith.constant dense<1.0> : tensor<2xf32>
    %any = tensor.cast %t : tensor<2xf32> to tensor<*xf32>
    %go = arith.constant true
    cf.cond_br %go, ^next(%any : tensor<*xf32>), ^next(%any : tensor<*xf32>)
  ^next(%u: tensor<*xf32>):
    %rank = tensor.rank %u : tensor<*xf32>
    vector.print %rank : index
MLIR
}

@test "a call of another dialect's function is left by inline, and refused by a lowering" {
  local program=$ROOT/tests/fuzz/found/mlir/call-of-an-unknown-function
  run -0 toyc -x mlir "$program" --inline --explain
  run -1 toyc -x mlir "$program" --toy-to-affine
  [[ $output == *'what it calls is no function that this compiler knows'* ]]
}
