// RUN: toyc %s --load-resources | FileCheck %s
// RUN: toyc %s --cse | FileCheck %s --check-prefix=KEPT

// CHECK: arith.constant dense<[1, -2, 256]> : tensor<3xi16>
// KEPT: arith.constant dense_resource<weights>
// KEPT: weights: "0x020000000100FEFF0001"
func.func @weights() -> tensor<3xi16> {
  %w = arith.constant dense_resource<weights> : tensor<3xi16>
  return %w : tensor<3xi16>
}

{-#
  dialect_resources: { builtin: { weights: "0x020000000100FEFF0001" } }
#-}
