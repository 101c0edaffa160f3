// RUN: not toyc %s --split-input-file --convert-to-llvm 2>/dev/null | FileCheck %s
// RUN: not toyc %s --split-input-file --convert-to-llvm 2>&1 >/dev/null | FileCheck %s --check-prefix=ERROR

// A function that is only declared takes MLIR's five words for a memref of rank 1.
// CHECK: llvm.func @external(!llvm.ptr, !llvm.ptr, i64, i64, i64)
func.func private @external(memref<4xf32>)

// CHECK: llvm.func @_mlir_ciface_element(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: i64) -> f32
// CHECK: llvm.func @element(%arg0: !llvm.ptr, %arg1: !llvm.struct<(ptr, ptr, i64,
// CHECK: llvm.getelementptr %arg0[%arg2]
func.func @element(%static: memref<4xf32>, %dynamic: memref<?xf32>, %i: index) -> f32
    attributes {llvm.emit_c_interface} {
  %x = memref.load %static[%i] : memref<4xf32>
  return %x : f32
}

// -----

func.func @too_early() {
  // ERROR: :[[@LINE+1]]:3: error: {{.*}} 'affine.for': no pattern of this pass lowers it
  affine.for %i = 0 to 4 {
  }
  return
}

// -----

func.func @unknown() {
  // ERROR: :[[@LINE+1]]:3: error: {{.*}} 'gpu.barrier': it is not an operation that this compiler
  gpu.barrier
  return
}
