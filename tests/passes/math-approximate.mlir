// RUN: toyc %s --math-approximate | FileCheck %s

// CHECK-LABEL: @allowed(
// CHECK-NOT: math.exp
// CHECK: vector.fma
// CHECK-NOT: math.exp
func.func @allowed(%x: vector<4xf64>) -> vector<4xf64> {
  %y = math.exp %x fastmath<afn> : vector<4xf64>
  return %y : vector<4xf64>
}

// CHECK-LABEL: @left(
// CHECK-NEXT: math.exp
// CHECK-NEXT: math.exp
func.func @left(%x: vector<4xf64>, %single: f32) -> (vector<4xf64>, f32) {
  %y = math.exp %x : vector<4xf64>
  %z = math.exp %single fastmath<fast> : f32
  return %y, %z : vector<4xf64>, f32
}
