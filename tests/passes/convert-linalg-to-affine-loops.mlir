// RUN: toyc %s --convert-linalg-to-affine-loops | FileCheck %s

// CHECK: affine.for %[[I:.*]] = 0 to 2
// CHECK-NEXT: affine.for %[[K:.*]] = 0 to 3
// CHECK-NEXT: affine.load %arg0[%[[I]], %[[K]]]
// CHECK-NEXT: affine.load %arg1[%[[K]]]
// CHECK: affine.store %{{.*}}, %arg2[%[[I]]]

// CHECK: %[[SIZE:.*]] = memref.dim %arg3
// CHECK: scf.for %{{.*}} to %[[SIZE]]
func.func @f(%a: memref<2x3xf32>, %v: memref<3xf32>, %w: memref<2xf32>, %any: memref<?xf32>, %x: f32) {
  linalg.matvec ins(%a, %v : memref<2x3xf32>, memref<3xf32>) outs(%w : memref<2xf32>)
  linalg.fill ins(%x : f32) outs(%any : memref<?xf32>)
  return
}
