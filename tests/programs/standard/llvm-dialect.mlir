// The llvm dialect by hand, beside a func.func, with calls into the C library.
llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @free(!llvm.ptr)
func.func private @cbrt(f64) -> f64
llvm.mlir.global internal constant @format("%d %.2f %s\0A\00") {addr_space = 0 : i32}
llvm.mlir.global internal constant @word("pair\00")
llvm.mlir.global private @primes(dense<[2, 3, 5, 7]> : tensor<4xi32>) : !llvm.array<4 x i32>
llvm.mlir.global internal @origin() : !llvm.struct<(i32, f64)> {
  %0 = llvm.mlir.zero : !llvm.struct<(i32, f64)>
  %1 = llvm.mlir.constant(27.0 : f64) : f64
  %2 = llvm.insertvalue %1, %0[1] : !llvm.struct<(i32, f64)>
  llvm.return %2 : !llvm.struct<(i32, f64)>
}

llvm.func @sum(%numbers: !llvm.ptr, %count: i64) -> i32 {
  %zero = llvm.mlir.constant(0 : i32) : i32
  %start = llvm.mlir.constant(0 : index) : i64
  %one = llvm.mlir.constant(1 : i64) : i64
  llvm.br ^test(%start, %zero : i64, i32)
^test(%i: i64, %total: i32):
  %goes_on = llvm.icmp "slt" %i, %count : i64
  llvm.cond_br %goes_on, ^body, ^done
^body:
  %address = llvm.getelementptr inbounds %numbers[0, %i] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.array<4 x i32>
  %x = llvm.load %address : !llvm.ptr -> i32
  %more = llvm.add %total, %x overflow<nsw> : i32
  %next = llvm.add %i, %one : i64
  llvm.br ^test(%next, %more : i64, i32)
^done:
  llvm.return %total : i32
}

func.func @main() {
  %four = llvm.mlir.constant(4 : i64) : i64
  %bytes = llvm.mlir.constant(16 : i64) : i64
  %primes = llvm.mlir.addressof @primes : !llvm.ptr
  %origin = llvm.mlir.addressof @origin : !llvm.ptr
  %total = llvm.call @sum(%primes, %four) : (!llvm.ptr, i64) -> i32
  %pair = llvm.call @malloc(%bytes) : (i64) -> !llvm.ptr
  "llvm.intr.memcpy"(%pair, %origin, %bytes) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.store %total, %pair : i32, !llvm.ptr
  %both = llvm.load %pair : !llvm.ptr -> !llvm.struct<(i32, f64)>
  llvm.call @free(%pair) : (!llvm.ptr) -> ()
  %first = llvm.extractvalue %both[0] : !llvm.struct<(i32, f64)>
  %second = llvm.extractvalue %both[1] : !llvm.struct<(i32, f64)>
  %root = call @cbrt(%second) : (f64) -> f64
  %format = llvm.mlir.addressof @format : !llvm.ptr
  %word = llvm.mlir.addressof @word : !llvm.ptr
  %0 = llvm.call @printf(%format, %first, %root, %word) vararg(!llvm.func<i32 (ptr, ...)>)
      : (!llvm.ptr, i32, f64, !llvm.ptr) -> i32
  return
}

// Output:
// 17 3.00 pair
