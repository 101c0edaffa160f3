// RUN: not toyc %s --split-input-file --one-shot-bufferize 2>/dev/null | FileCheck %s
// RUN: not toyc %s --split-input-file --one-shot-bufferize 2>&1 >/dev/null | FileCheck %s --check-prefix=ERROR

// The argument is the caller's, so it is copied; after that each write is in place.
// CHECK-LABEL: @in_place(%arg0: memref<4xf32>
// CHECK-NEXT: %[[OWN:.*]] = memref.alloc
// CHECK-NEXT: memref.copy %arg0, %[[OWN]]
// CHECK-NEXT: memref.store %arg1, %[[OWN]]
// CHECK-NEXT: linalg.add {{.*}} outs(%[[OWN]]
// CHECK-NEXT: return %[[OWN]]
func.func @in_place(%t: tensor<4xf32>, %x: f32, %i: index) -> tensor<4xf32> {
  %0 = tensor.insert %x into %t[%i] : tensor<4xf32>
  %1 = linalg.add ins(%t, %t : tensor<4xf32>, tensor<4xf32>) outs(%0 : tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: @frees_what_a_call_gives(
// CHECK-NEXT: %[[GIVEN:.*]] = call @in_place
// CHECK-NEXT: memref.dealloc %[[GIVEN]]
// CHECK-NEXT: return
func.func @frees_what_a_call_gives(%t: tensor<4xf32>, %x: f32, %i: index) {
  %0 = call @in_place(%t, %x, %i) : (tensor<4xf32>, f32, index) -> tensor<4xf32>
  return
}

// What is not on the diagonal keeps its value.
// CHECK-LABEL: @writes_a_part(
// CHECK: memref.copy %arg0
func.func @writes_a_part(%t: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j, j)>],
                       iterator_types = ["reduction", "parallel"]}
      ins(%t : tensor<2x2xf32>) outs(%t : tensor<2x2xf32>) {
  ^bb0(%x: f32, %old: f32):
    linalg.yield %x : f32
  } -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// -----

// ERROR: :[[@LINE+1]]:1: error: {{.*}} cannot handle the type tensor<4xf32, "packed">
func.func private @encoded(tensor<4xf32, "packed">)
