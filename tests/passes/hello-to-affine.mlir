// RUN: toyc %s --hello-to-affine | FileCheck %s

// CHECK: %[[BUFFER:.*]] = memref.alloc() : memref<2xf64>
// CHECK-COUNT-2: affine.store
// CHECK-NEXT: hello.print %[[BUFFER]] : memref<2xf64>
// CHECK-NEXT: hello.world
// CHECK-NEXT: memref.dealloc %[[BUFFER]]
func.func @main() {
  %t = "hello.constant"() {value = dense<[1.0, 2.0]> : tensor<2xf64>} : () -> tensor<2xf64>
  hello.print %t : tensor<2xf64>
  "hello.world"() : () -> ()
  return
}
