// RUN: toyc %s --outline-loops | FileCheck %s

!row = memref<100000xf32>

// Two heavy nests share a function. The light one stays.
// CHECK: func.func private @[[NEST:.*]](%arg0: f32, %arg1: memref<100000xf32> {llvm.noalias})
// CHECK-NOT: func.func private
// CHECK-LABEL: @f(
// CHECK-COUNT-2: call @[[NEST]](
// CHECK-NEXT: affine.for %{{.*}} = 0 to 4
func.func @f(%a: !row {llvm.noalias}, %b: !row {llvm.noalias}, %x: f32) {
  affine.for %i = 0 to 100000 {
    affine.store %x, %a[%i] : !row
  }
  affine.for %i = 0 to 100000 {
    affine.store %x, %b[%i] : !row
  }
  affine.for %i = 0 to 4 {
    affine.store %x, %b[%i] : !row
  }
  return
}
