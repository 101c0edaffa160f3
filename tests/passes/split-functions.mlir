// The function is made long by writing one of its lines 1,200 times.
// RUN: awk '{ for (n = /many times$/ ? 1200 : 1; n--;) print }' %s | toyc -x mlir --split-functions | FileCheck %s
// RUN: toyc %s --split-functions | diff - <(toyc %s)

// The parts are equal, so there is one function for them all, which copies the constant.
// CHECK: func.func private @[[PART:part]](%arg0: memref<f32>)
// CHECK-NEXT: arith.constant
// CHECK-NOT: func.func private

// A stack slot would end with its part, so it stays.
// CHECK-LABEL: func.func @long(
// CHECK: memref.alloca
// CHECK: scf.for
// CHECK-COUNT-5: call @[[PART]](
// CHECK-NEXT: }
func.func @long(%n: index) -> f32 {
  %x = arith.constant 1.0 : f32
  %slot = memref.alloca() : memref<f32>
  scf.for %i = %n to %n step %n {
    memref.store %x, %slot[] : memref<f32> // many times
  }
  %result = memref.load %slot[] : memref<f32>
  return %result : f32
}
