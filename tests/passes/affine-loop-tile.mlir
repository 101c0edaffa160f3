// RUN: toyc %s --affine-loop-tile --threads=2 | FileCheck %s

!square = memref<1000x1000xf32>

// CHECK-LABEL: @transposes(
// CHECK-NEXT: affine.parallel {{.*}} step
// CHECK-NEXT: affine.for {{.*}} step
// CHECK-NEXT: affine.for {{.*}} to min
func.func @transposes(%a: !square {llvm.noalias}, %b: !square) {
  affine.for %i = 0 to 1000 {
    affine.for %j = 0 to 1000 {
      %x = affine.load %a[%j, %i] : !square
      affine.store %x, %b[%i, %j] : !square
    }
  }
  return
}

// CHECK-LABEL: @may_be_in_place(
// CHECK-NEXT: affine.for %{{.*}} = 0 to 1000 {
// CHECK-NEXT: affine.for %{{.*}} = 0 to 1000 {
func.func @may_be_in_place(%a: !square, %b: !square) {
  affine.for %i = 0 to 1000 {
    affine.for %j = 0 to 1000 {
      %x = affine.load %a[%j, %i] : !square
      affine.store %x, %b[%i, %j] : !square
    }
  }
  return
}
