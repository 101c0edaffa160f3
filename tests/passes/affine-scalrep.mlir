// RUN: toyc %s --affine-scalrep | FileCheck %s

!row = memref<8xf32>

// CHECK-LABEL: @forwards(
// CHECK-NEXT: return %arg0
func.func @forwards(%x: f32, %y: f32) -> f32 {
  %t = memref.alloc() : !row
  affine.store %x, %t[0] : !row
  affine.store %y, %t[1] : !row
  %r = affine.load %t[0] : !row
  memref.dealloc %t : !row
  return %r : f32
}

// CHECK-LABEL: @arguments_may_alias(
// CHECK: affine.load
func.func @arguments_may_alias(%a: !row, %b: !row, %x: f32, %y: f32) -> f32 {
  affine.store %x, %a[0] : !row
  affine.store %y, %b[0] : !row
  %r = affine.load %a[0] : !row
  return %r : f32
}

// CHECK-LABEL: @indices_may_be_equal(
// CHECK: affine.load
func.func @indices_may_be_equal(%i: index, %x: f32, %y: f32) -> f32 {
  %t = memref.alloca() : !row
  affine.store %x, %t[0] : !row
  affine.store %y, %t[symbol(%i)] : !row
  %r = affine.load %t[0] : !row
  return %r : f32
}

// CHECK-LABEL: @written_through_a_view_in_a_region(
// CHECK: affine.load
func.func @written_through_a_view_in_a_region(%flag: i1, %x: f32, %y: f32) -> f32 {
  %t = memref.alloca() : !row
  %view = memref.cast %t : !row to memref<?xf32>
  affine.store %x, %t[0] : !row
  scf.if %flag {
    linalg.fill ins(%y : f32) outs(%view : memref<?xf32>)
  }
  %r = affine.load %t[0] : !row
  return %r : f32
}
