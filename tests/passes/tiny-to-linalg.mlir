// RUN: not toyc %s --split-input-file --tiny-to-linalg 2>/dev/null | FileCheck %s
// RUN: not toyc %s --split-input-file --tiny-to-linalg 2>&1 >/dev/null | FileCheck %s --check-prefix=ERROR

// CHECK-LABEL: @static(
// CHECK: linalg.generic {{.*}}["parallel", "parallel"]
// CHECK: arith.muli
// CHECK: %[[ZEROS:.*]] = linalg.fill
// CHECK-NEXT: linalg.matmul {{.*}} outs(%[[ZEROS]]
// CHECK-NOT: tiny.
func.func @static(%a: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %0 = tiny.mul %a, %a : tensor<2x2xi32>
  %1 = tiny.matmul %0, %a : tensor<2x2xi32> x tensor<2x2xi32> -> tensor<2x2xi32>
  return %1 : tensor<2x2xi32>
}

// -----

func.func @dynamic(%a: tensor<?xf32>) -> tensor<?xf32> {
  // ERROR: :[[@LINE+1]]:3: error: {{.*}} 'tiny.add': tensors of dynamic shape cannot be compiled
  %0 = tiny.add %a, %a : tensor<?xf32>
  return %0 : tensor<?xf32>
}
