// RUN: toyc %s --canonicalize | FileCheck %s

!tall = tensor<100x2xf64>
!wide = tensor<2x100xf64>
!large = tensor<100x100xf64>

// CHECK-LABEL: @transposes(
// CHECK-NEXT: toy.return %arg0
toy.func @transposes(%a: !tall) -> !tall {
  %0 = toy.transpose(%a : !tall) to !wide
  %1 = toy.transpose(%0 : !wide) to !tall
  toy.return %1 : !tall
}

// CHECK-LABEL: @reshapes(
// CHECK-NEXT: toy.constant dense<{{\[\[}}1.0{{.*}}], [2.0{{.*}} : tensor<2x1xf64>
// CHECK-NEXT: toy.return
toy.func @reshapes() -> tensor<2x1xf64> {
  %0 = toy.constant dense<[1.0, 2.0]> : tensor<2xf64>
  %1 = toy.reshape(%0 : tensor<2xf64>) to tensor<1x2xf64>
  %2 = toy.reshape(%1 : tensor<1x2xf64>) to tensor<2x1xf64>
  toy.return %2 : tensor<2x1xf64>
}

// CHECK-LABEL: @cheaper_order(
// CHECK-NEXT: %[[SMALL:.*]] = toy.matmul %arg1, %arg0 {{.*}} -> tensor<2x2xf64>
// CHECK-NEXT: toy.matmul %arg0, %[[SMALL]]
toy.func @cheaper_order(%a: !tall, %b: !wide) -> !tall {
  %0 = toy.matmul %a, %b : (!tall, !wide) -> !large
  %1 = toy.matmul %0, %a : (!large, !tall) -> !tall
  toy.return %1 : !tall
}

// CHECK-LABEL: @product_used_twice(
// CHECK-NEXT: %[[LARGE:.*]] = toy.matmul %arg0, %arg1
// CHECK: toy.matmul %[[LARGE]], %arg0
toy.func @product_used_twice(%a: !tall, %b: !wide) -> !tall {
  %0 = toy.matmul %a, %b : (!tall, !wide) -> !large
  toy.print %0 : !large
  %1 = toy.matmul %0, %a : (!large, !tall) -> !tall
  toy.return %1 : !tall
}

// Adding zero changes -0.0, and a division by zero is not the compiler's to do.
// CHECK-LABEL: @not_identities(
// CHECK: arith.addf %arg0
// CHECK: arith.divsi
func.func @not_identities(%x: f64) -> (f64, i32) {
  %zero = arith.constant 0.0 : f64
  %none = arith.constant 0 : i32
  %0 = arith.addf %x, %zero : f64
  %1 = arith.divsi %none, %none : i32
  return %0, %1 : f64, i32
}

// -----

// CHECK-LABEL: func @reads_a_device
// CHECK-NEXT: llvm.load volatile
// CHECK-NEXT: return
func.func @reads_a_device(%p: !llvm.ptr) {
  %kept = llvm.load volatile %p : !llvm.ptr -> i32
  %dropped = llvm.load %p : !llvm.ptr -> i32
  return
}
