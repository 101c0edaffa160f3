// RUN: toyc %s --matmul-tile --matmul-pack --cpu=x86-64-v3 --threads=1 | FileCheck %s

// CHECK-LABEL: @large(
// CHECK: %[[PANELS:.*]] = memref.alloc() {alignment = 64
// CHECK: vector.store %{{.*}}, %[[PANELS]]
// CHECK: linalg.matmul
// CHECK: memref.dealloc %[[PANELS]]
func.func @large(%a: memref<1024x1024xf64>, %b: memref<1024x1024xf64>, %c: memref<1024x1024xf64>) {
  linalg.matmul ins(%a, %b : memref<1024x1024xf64>, memref<1024x1024xf64>)
                outs(%c : memref<1024x1024xf64>)
  return
}

// CHECK-LABEL: @small(
// CHECK-NOT: memref.alloc
// CHECK: linalg.matmul
func.func @small(%a: memref<16x16xf64>, %b: memref<16x16xf64>, %c: memref<16x16xf64>) {
  linalg.matmul ins(%a, %b : memref<16x16xf64>, memref<16x16xf64>)
                outs(%c : memref<16x16xf64>)
  return
}
