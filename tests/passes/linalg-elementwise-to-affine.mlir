// RUN: toyc %s --linalg-elementwise-to-affine | FileCheck %s

// The product stays, and so do the zeros that it starts from.
// CHECK: affine.for
// CHECK: arith.addf
// CHECK: linalg.fill
// CHECK-NEXT: linalg.matmul
func.func @f(%a: memref<2x2xf32>, %c: memref<2x2xf32>) {
  %zero = arith.constant 0.0 : f32
  linalg.add ins(%a, %a : memref<2x2xf32>, memref<2x2xf32>) outs(%a : memref<2x2xf32>)
  linalg.fill ins(%zero : f32) outs(%c : memref<2x2xf32>)
  linalg.matmul ins(%a, %a : memref<2x2xf32>, memref<2x2xf32>) outs(%c : memref<2x2xf32>)
  return
}
