// RUN: toyc %s --cse | FileCheck %s

// CHECK-LABEL: @regions(
// CHECK-NEXT: %[[SUM:.*]] = arith.addi
// CHECK-NEXT: scf.if
// CHECK-NEXT: arith.muli %[[SUM]], %[[SUM]]
// CHECK: } else {
// CHECK-NEXT: arith.muli %[[SUM]], %[[SUM]]
func.func @regions(%x: i32, %flag: i1) -> i32 {
  %a = arith.addi %x, %x : i32
  %r = scf.if %flag -> i32 {
    %b = arith.addi %x, %x : i32
    %c = arith.muli %a, %b : i32
    scf.yield %c : i32
  } else {
    %c = arith.muli %a, %a : i32
    scf.yield %c : i32
  }
  return %r : i32
}

// CHECK-LABEL: @look_alikes(
// CHECK-COUNT-2: memref.alloc
// CHECK-COUNT-2: memref.load
// CHECK: arith.constant 0.0
// CHECK: arith.constant -0.0
func.func @look_alikes(%x: f32) -> (memref<f32>, f32, f32, f32, f32) {
  %a = memref.alloc() : memref<f32>
  %b = memref.alloc() : memref<f32>
  %0 = memref.load %a[] : memref<f32>
  memref.store %x, %a[] : memref<f32>
  %1 = memref.load %a[] : memref<f32>
  %2 = arith.constant 0.0 : f32
  %3 = arith.constant -0.0 : f32
  return %b, %0, %1, %2, %3 : memref<f32>, f32, f32, f32, f32
}
