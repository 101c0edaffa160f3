// RUN: toyc %s --reconcile-unrealized-casts | FileCheck %s

// CHECK-LABEL: @f(
// CHECK-NEXT: %[[LEFT:.*]] = builtin.unrealized_conversion_cast %arg0 : i64 to f64
// CHECK-NEXT: return %arg0, %[[LEFT]]
func.func @f(%x: i64) -> (i64, f64) {
  %there = builtin.unrealized_conversion_cast %x : i64 to index
  %back = builtin.unrealized_conversion_cast %there : index to i64
  %alone = builtin.unrealized_conversion_cast %x : i64 to f64
  return %back, %alone : i64, f64
}
