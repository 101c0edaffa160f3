// RUN: toyc %s --lower-affine | FileCheck %s --implicit-check-not=affine.

// CHECK: %[[END:.*]] = arith.minsi %arg1
// CHECK: scf.for %[[I:.*]] = %{{.*}} to %[[END]] step %c2
// CHECK: arith.cmpi sge
// CHECK-NEXT: scf.if
// CHECK: %[[HALF:.*]] = arith.floordivsi %[[I]]
// CHECK-NEXT: memref.store %arg2, %arg0[%[[HALF]]]
func.func @f(%m: memref<?xf32>, %n: index, %x: f32) {
  affine.for %i = 0 to min affine_map<()[n] -> (n, 10)>()[%n] step 2 {
    affine.if affine_set<(i) : (i - 4 >= 0)>(%i) {
      affine.store %x, %m[%i floordiv 2] : memref<?xf32>
    }
  }
  return
}
