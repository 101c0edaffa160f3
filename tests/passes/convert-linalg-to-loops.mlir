// RUN: not toyc %s --split-input-file --convert-linalg-to-loops 2>/dev/null | FileCheck %s
// RUN: not toyc %s --split-input-file --convert-linalg-to-loops 2>&1 >/dev/null | FileCheck %s --check-prefix=ERROR

// CHECK: scf.for %[[I:.*]] =
// CHECK: scf.for %[[J:.*]] =
// CHECK: scf.for %[[K:.*]] =
// CHECK-NEXT: memref.load %arg0[%[[I]], %[[K]]]
// CHECK-NEXT: memref.load %arg0[%[[K]], %[[J]]]
// CHECK-COUNT-2: arith.extui
// CHECK: memref.store %{{.*}}, %arg1[%[[I]], %[[J]]]
func.func @buffers(%a: memref<2x2xi8>, %c: memref<2x2xi32>) {
  linalg.matmul {cast = #linalg.type_fn<cast_unsigned>}
      ins(%a, %a : memref<2x2xi8>, memref<2x2xi8>) outs(%c : memref<2x2xi32>)
  return
}

// -----

func.func @tensors(%t: tensor<2xf32>, %x: f32) -> tensor<2xf32> {
  // ERROR: :[[@LINE+1]]:3: error: {{.*}} 'linalg.fill': it works on tensors; run one-shot-bufferize
  %0 = linalg.fill ins(%x : f32) outs(%t : tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
