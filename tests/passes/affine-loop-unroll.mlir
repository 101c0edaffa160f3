// RUN: toyc %s --affine-loop-unroll | mlir-opt | FileCheck %s
// RUN: toyc %s --affine-loop-unroll=unroll-factor=-1 | mlir-opt | FileCheck %s --check-prefix=ALL
// RUN: toyc run %s --affine-loop-unroll=unroll-factor=3 | tr '\n' ' ' | grep -x '45 21 0 '
// RUN: toyc %s --affine-loop-unroll=unroll-factor=x 2>&1 | grep 'takes a number from -1'

// CHECK-LABEL: @constant(
// CHECK: %[[MOST:.*]] = affine.for %{{.*}} = 0 to 8 step 4
// CHECK-COUNT-4: arith.addi
// CHECK: affine.for %{{.*}} = 8 to 10 iter_args(%{{.*}} = %[[MOST]])
// ALL-LABEL: @constant(
// ALL-NOT: affine.for
// ALL-COUNT-10: arith.addi
func.func @constant() -> index {
  %zero = arith.constant 0 : index
  %sum = affine.for %i = 0 to 10 iter_args(%so_far = %zero) -> index {
    %next = arith.addi %so_far, %i : index
    affine.yield %next : index
  }
  return %sum : index
}

// CHECK-LABEL: @any(
// CHECK: affine.for {{.*}} step 4
// CHECK: affine.for %{{.*}} = max
// ALL-LABEL: @any(
// ALL: affine.for
func.func @any(%end: index) -> index {
  %zero = arith.constant 0 : index
  %sum = affine.for %i = 0 to %end iter_args(%so_far = %zero) -> index {
    %next = arith.addi %so_far, %i : index
    affine.yield %next : index
  }
  return %sum : index
}

func.func @main() {
  %seven = arith.constant 7 : index
  %negative = arith.constant -5 : index
  %a = call @constant() : () -> index
  %b = call @any(%seven) : (index) -> index
  %c = call @any(%negative) : (index) -> index
  vector.print %a : index
  vector.print %b : index
  vector.print %c : index
  return
}
