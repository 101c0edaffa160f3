// RUN: toyc %s --matmul-vectorize --cpu=x86-64-v3 | FileCheck %s -DLANES=4
// RUN: toyc %s --matmul-vectorize --cpu=x86-64-v4 | FileCheck %s -DLANES=8

// CHECK-LABEL: @fits(
// CHECK: scf.for {{.*}} iter_args
// CHECK: vector.fma {{.*}} : vector<[[LANES]]xf64>
// CHECK-NOT: linalg.matmul
// The plain product stays for a caller whose output overlaps an input.
// CHECK: } else {
// CHECK-NEXT: linalg.matmul
func.func @fits(%a: memref<4x100xf64>, %b: memref<100x8xf64>, %c: memref<4x8xf64>) {
  linalg.matmul ins(%a, %b : memref<4x100xf64>, memref<100x8xf64>)
                outs(%c : memref<4x8xf64>)
  return
}

// CHECK-LABEL: @too_large(
// CHECK-NOT: vector.fma
func.func @too_large(%a: memref<64x64xf64>, %b: memref<64x64xf64>, %c: memref<64x64xf64>) {
  linalg.matmul ins(%a, %b : memref<64x64xf64>, memref<64x64xf64>)
                outs(%c : memref<64x64xf64>)
  return
}
