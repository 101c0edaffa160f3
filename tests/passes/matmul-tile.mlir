// RUN: toyc %s --matmul-tile --cpu=x86-64-v3 --threads=2 | FileCheck %s
// RUN: toyc %s --matmul-tile --cpu=x86-64-v3 --threads=1 | not grep scf.parallel

// CHECK-LABEL: @large(
// CHECK: scf.parallel
// CHECK: memref.subview
// CHECK: linalg.matmul {toy.blocking
func.func @large(%a: memref<1024x1024xf64>, %b: memref<1024x1024xf64>, %c: memref<1024x1024xf64>) {
  linalg.matmul ins(%a, %b : memref<1024x1024xf64>, memref<1024x1024xf64>)
                outs(%c : memref<1024x1024xf64>)
  return
}

// CHECK-LABEL: @small(
// CHECK: scf.if
// CHECK-NEXT: linalg.matmul {toy.blocking
func.func @small(%a: memref<8x8xf64>, %b: memref<8x8xf64>, %c: memref<8x8xf64>) {
  linalg.matmul ins(%a, %b : memref<8x8xf64>, memref<8x8xf64>)
                outs(%c : memref<8x8xf64>)
  return
}

// CHECK-LABEL: @dynamic(
// CHECK-NEXT: linalg.matmul ins
func.func @dynamic(%a: memref<?x?xf64>, %b: memref<?x?xf64>, %c: memref<?x?xf64>) {
  linalg.matmul ins(%a, %b : memref<?x?xf64>, memref<?x?xf64>)
                outs(%c : memref<?x?xf64>)
  return
}

// CHECK-LABEL: @integers(
// CHECK-NEXT: linalg.matmul ins
func.func @integers(%a: memref<1024x1024xi32>, %b: memref<1024x1024xi32>, %c: memref<1024x1024xi32>) {
  linalg.matmul ins(%a, %b : memref<1024x1024xi32>, memref<1024x1024xi32>)
                outs(%c : memref<1024x1024xi32>)
  return
}
