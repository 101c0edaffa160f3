// RUN: toyc %s --affine-loop-interchange 2>/dev/null | mlir-opt | FileCheck %s
// RUN: toyc %s --affine-loop-interchange=permutation-map=1,2,0 | FileCheck %s --check-prefix=GIVEN
// RUN: toyc %s --affine-loop-interchange --explain 2>&1 >/dev/null | FileCheck %s --check-prefix=WHY
// RUN: not toyc %s --affine-loop-interchange=permutation-map=1,1 2>&1 | grep 'each number from 0 to 1'

// The sums keep their order, wherever the loop along them stands.
// CHECK-LABEL: @product(
// CHECK-NEXT: 0 to 2 {
// CHECK-NEXT: 0 to 4 {
// CHECK-NEXT: 0 to 3 {
// GIVEN-LABEL: @product(
// GIVEN-NEXT: 0 to 4 {
// GIVEN-NEXT: 0 to 2 {
// GIVEN-NEXT: 0 to 3 {
func.func @product(%a: memref<2x4xf32>, %c: memref<2x3xf32> {llvm.noalias}) {
  affine.for %i = 0 to 2 {
    affine.for %j = 0 to 3 {
      affine.for %k = 0 to 4 {
        %x = affine.load %a[%i, %k] : memref<2x4xf32>
        %y = affine.load %c[%i, %j] : memref<2x3xf32>
        %z = arith.addf %x, %y : f32
        affine.store %z, %c[%i, %j] : memref<2x3xf32>
      }
    }
  }
  return
}

// CHECK-LABEL: @wavefront(
// CHECK-NEXT: 1 to 8 {
func.func @wavefront(%a: memref<9x9xf32>) {
  // WHY: :[[@LINE+1]]:3: remark: not interchanged: a store and a load can meet at the distance (1, -1), {{.*}} (lines [[@LINE+4]] and [[@LINE+3]])
  affine.for %i = 1 to 8 {
    affine.for %j = 0 to 7 {
      %x = affine.load %a[%i - 1, %j + 1] : memref<9x9xf32>
      affine.store %x, %a[%i, %j] : memref<9x9xf32>
    }
  }
  return
}

// WHY: remark: not interchanged: the order in which its 'vector.print' runs may matter
// WHY: remark: not interchanged: a loop would stand outside the one that its bounds depend on
// WHY: warning: not interchanged: a store and a load can meet {{.*}} [refused-request]
func.func @others() {
  affine.for %i = 0 to 2 {
    affine.for %j = 0 to 3 {
      vector.print %j : index
    }
  }
  affine.for %i = 0 to 2 {
    affine.for %j = 0 to affine_map<(d0) -> (d0)>(%i) {
    }
  }
  return
}
