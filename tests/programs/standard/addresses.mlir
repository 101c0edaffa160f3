// Indices that are sums and products: shared, repeated, negative, and wrapping in 32 bits.
func.func private @sum(%p: !llvm.ptr, %i: i64, %narrow: i32) -> i64 {
  %one = llvm.mlir.constant(1 : i64) : i64
  %back = llvm.mlir.constant(-2 : i64) : i64
  %twice = llvm.add %i, %i : i64
  %a = llvm.getelementptr %p[%twice] : (!llvm.ptr, i64) -> !llvm.ptr, i64
  %inner = llvm.add %i, %one : i64
  %scaled = llvm.mul %inner, %back : i64
  %b = llvm.getelementptr %a[%scaled, %i] : (!llvm.ptr, i64, i64) -> !llvm.ptr, !llvm.array<1 x i64>
  %wrapped = llvm.add %narrow, %narrow : i32
  %c = llvm.getelementptr %b[%wrapped] : (!llvm.ptr, i32) -> !llvm.ptr, i64
  %shared = llvm.add %i, %one : i64
  %d = llvm.getelementptr %c[%shared] : (!llvm.ptr, i64) -> !llvm.ptr, i64
  %x = llvm.load %d : !llvm.ptr -> i64
  %sum = llvm.add %x, %shared : i64
  return %sum : i64
}

llvm.mlir.global constant @tens(dense<[0, 10, 20, 30, 40, 50, 60]> : tensor<7xi64>) : !llvm.array<7 x i64>

func.func @main() {
  %p = llvm.mlir.addressof @tens : !llvm.ptr
  %i = arith.constant 3 : i64
  %least = arith.constant -2147483648 : i32
  %sum = call @sum(%p, %i, %least) : (!llvm.ptr, i64, i32) -> i64
  vector.print %sum : i64
  return
}

// Output:
// 54
