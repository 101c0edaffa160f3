// RUN: toyc %s --affine-loop-fusion | FileCheck %s

!row = memref<8xf32>

// CHECK-LABEL: @temporary_disappears(
// CHECK-NEXT: affine.for
// CHECK-NEXT: affine.load %arg0
// CHECK-NEXT: arith.negf
// CHECK-NEXT: affine.store %{{.*}}, %arg1
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @temporary_disappears(%a: !row {llvm.noalias}, %b: !row) {
  %t = memref.alloc() : !row
  affine.for %i = 0 to 8 {
    %x = affine.load %a[%i] : !row
    %y = arith.negf %x : f32
    affine.store %y, %t[%i] : !row
  }
  affine.for %i = 0 to 8 {
    %x = affine.load %t[%i] : !row
    affine.store %x, %b[%i] : !row
  }
  memref.dealloc %t : !row
  return
}

// The two arguments may be one buffer, which would be overwritten before it is read.
// CHECK-LABEL: @arguments_may_alias(
// CHECK-COUNT-2: affine.for
func.func @arguments_may_alias(%a: !row, %b: !row) {
  %t = memref.alloca() : !row
  affine.for %i = 0 to 8 {
    %x = affine.load %a[7 - %i] : !row
    affine.store %x, %t[%i] : !row
  }
  affine.for %i = 0 to 8 {
    %x = affine.load %t[%i] : !row
    affine.store %x, %b[%i] : !row
  }
  return
}

// CHECK-LABEL: @in_step(
// CHECK-NEXT: affine.for
// CHECK-NOT: affine.for
func.func @in_step(%a: !row, %b: !row, %x: f32) {
  affine.for %i = 0 to 8 {
    affine.store %x, %a[%i] : !row
  }
  affine.for %i = 0 to 8 {
    %y = affine.load %a[%i] : !row
    affine.store %y, %b[%i] : !row
  }
  return
}

func.func private @change(!row)

// CHECK-LABEL: @input_changes_between(
// CHECK-NEXT: memref.alloca
// CHECK-NEXT: affine.for
// CHECK: call @change
// CHECK-NEXT: affine.for
func.func @input_changes_between(%a: !row, %b: !row {llvm.noalias}) {
  %t = memref.alloca() : !row
  affine.for %i = 0 to 8 {
    %x = affine.load %a[%i] : !row
    affine.store %x, %t[%i] : !row
  }
  call @change(%a) : (!row) -> ()
  affine.for %i = 0 to 8 {
    %x = affine.load %t[%i] : !row
    affine.store %x, %b[%i] : !row
  }
  return
}
