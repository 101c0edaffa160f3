// RUN: toyc %s --lower-to-llvm | FileCheck %s
// RUN: toyc %s --convert-linalg-to-llvm --convert-std-to-llvm | FileCheck %s
// RUN: toyc %s --pass-pipeline='builtin.module(func.func(convert-arith-to-llvm),finalize-memref-to-llvm)' | FileCheck %s

// CHECK: llvm.func @square(
// CHECK: llvm.fmul
func.func @square(%t: tensor<4xf32>) -> tensor<4xf32> {
  %0 = tiny.mul %t, %t : tensor<4xf32>
  return %0 : tensor<4xf32>
}
