// RUN: toyc %s --parallel-to-threads --threads=3 | FileCheck %s
// RUN: toyc %s --parallel-to-threads --threads=1 | not grep parallel_call

// CHECK: func.func private @f_task(
// CHECK-LABEL: func.func @f(
// CHECK: toy.parallel_call @f_task({{.*}}threads = 3

// A light loop stays, and so does one whose lines would be printed in any order.
// CHECK: scf.parallel
// CHECK-NEXT: memref.store
// CHECK: scf.parallel
// CHECK-NEXT: vector.print
func.func @f(%m: memref<1000000xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %few = arith.constant 10 : index
  %many = arith.constant 1000000 : index
  scf.parallel (%i) = (%c0) to (%many) step (%c1) {
    memref.store %i, %m[%i] : memref<1000000xindex>
  }
  scf.parallel (%i) = (%c0) to (%few) step (%c1) {
    memref.store %i, %m[%i] : memref<1000000xindex>
  }
  scf.parallel (%i) = (%c0) to (%many) step (%c1) {
    vector.print %i : index
  }
  return
}
