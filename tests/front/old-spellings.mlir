// MLIR as it was written in 2020. Each of these is read, with warnings that carry a fix.
module {
  func @flip(%x: tensor<*xf64>) -> tensor<*xf64> attributes {sym_visibility = "private"} {
    %0 = "toy.transpose"(%x) : (tensor<*xf64>) -> tensor<*xf64> loc("flip.toy":2:10)
    "toy.return"(%0) : (tensor<*xf64>) -> ()
  }
  "toy.func"() ({
    "toy.return"() : () -> ()
  }) {sym_name = "nothing", type = () -> ()} : () -> ()
  func @main() {
    %0 = "toy.constant"() {value = dense<[1.0, 2.0]> : tensor<2xf64>} : () -> tensor<2xf64>
    %1 = toy.reshape(%0 : tensor<2xf64>) to tensor<2x1xf64>
    %2 = "toy.generic_call"(%1) {callee = @flip} : (tensor<2x1xf64>) -> tensor<*xf64>
    toy.print %2 : tensor<*xf64>
    toy.return
  }
}

// -----
!row = type memref<8xf32>
func @main() {
  %A = alloc() : memref<8x8xf32>
  %C = alloc() {alignment = 32 : i64} : memref<8x8xf32>
  %one = constant 1.00000e+00 : f32
  linalg.fill(%A, %one) : memref<8x8xf32>, f32
  linalg.copy(%A, %C) : memref<8x8xf32>, memref<8x8xf32>
  linalg.matmul(%A, %A, %C) : memref<8x8xf32>, memref<8x8xf32>, memref<8x8xf32>
  linalg.matmul %A, %A, %C : (memref<8x8xf32>, memref<8x8xf32>, memref<8x8xf32>)
  %start = call @rtclock() : () -> (f64)
  affine.for %i = 0 to 8 {
    %a = affine.load %A[%i, %i] : memref<8x8xf32>
    %b = std.mulf %a, %a : f32
    affine.store %b, %C[%i, %i] : memref<8x8xf32>
    "affine.terminator"() : () -> ()
  }
  %c0 = constant 0 : index
  %c1 = constant 1 : index
  %rows = dim %C, 0 : memref<8x8xf32>
  %columns = dim %C, %c1 : memref<8x8xf32>
  loop.for %i = %c0 to %rows step %c1 {
    %x = load %C[%i, %c0] : memref<8x8xf32>
    %is_less = cmpf "olt", %x, %one : f32
    %y = select %is_less, %x, %one : f32
    store %y, %C[%i, %c1] : memref<8x8xf32>
  }
  %count = muli %rows, %columns : index
  %wide = index_cast %count : index to i64
  %real = sitofp %wide : i64 to f64
  %rate = divf %real, %start : f64
  %lanes = splat %one : vector<4xf32>
  %part = subview %C[0, 0] [2, 2] [1, 1] : memref<8x8xf32> to memref<2x2xf32, offset: 0, strides: [8, 1]>
  call @print_flops(%rate) : (f64) -> ()
  %any = memref_cast %C : memref<8x8xf32> to memref<*xf32>
  call @print_memref_f32(%any) : (memref<*xf32>) -> ()
  dealloc %A : memref<8x8xf32>
  return
}
func @count(%n: i32) -> i32 {
  %false = constant 0 : i1
  %zero = "std.constant"() {value = 0 : i32} : () -> i32
  br ^loop(%zero : i32)
^loop(%i: i32):
  %more = cmpi "slt", %i, %n : i32
  %next = addi %i, %n : i32
  cond_br %more, ^loop(%next : i32), ^done
^done:
  "std.return"(%i) : (i32) -> ()
}
func @kin(%t: tensor<?xf32>, %x: f32, %n: i32) -> index {
  %larger = maxf %x, %x : f32
  %log = log1p %larger : f32
  %bits = bitcast %log : f32 to i32
  %smaller = minsi %bits, %n : i32
  %part = subtensor %t[0] [2] [1] : tensor<?xf32> to tensor<2xf32>
  %size = dim %t, 0 : tensor<?xf32>
  return %size : index
}
func @rtclock() -> f64
func @print_flops(f64)
func @print_memref_f32(%any : memref<*xf32>) attributes { llvm.emit_c_interface }
