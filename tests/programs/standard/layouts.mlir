// Values whose bits or place in memory are easy to get wrong.
func.func private @printMemrefF32(memref<*xf32>) attributes {llvm.emit_c_interface}

func.func @payloads() {
  %quiet = arith.constant 0x7FC00ABC : f32
  %signalling = arith.constant 0xFFF0000000000007 : f64
  %a = arith.bitcast %quiet : f32 to i32
  %b = arith.bitcast %signalling : f64 to i64
  vector.print %a : i32
  vector.print %b : i64
  return
}

func.func @masks() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %first = arith.constant dense<[true, false, false, true, true]> : vector<5xi1>
  %second = arith.constant dense<[false, true, true, true, false]> : vector<5xi1>
  %masks = memref.alloc() : memref<2xvector<5xi1>>
  %copy = memref.alloc() : memref<2xvector<5xi1>>
  memref.store %first, %masks[%c0] : memref<2xvector<5xi1>>
  memref.store %second, %masks[%c1] : memref<2xvector<5xi1>>
  memref.copy %masks, %copy : memref<2xvector<5xi1>> to memref<2xvector<5xi1>>
  %read = memref.load %copy[%c1] : memref<2xvector<5xi1>>
  vector.print %read : vector<5xi1>
  memref.dealloc %masks : memref<2xvector<5xi1>>
  memref.dealloc %copy : memref<2xvector<5xi1>>
  return
}

// Each row of three is padded to four.
func.func @padded_rows() {
  %c0 = arith.constant 0 : index
  %c5 = arith.constant 5 : index
  %block = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  %bytes = memref.alloc() {alignment = 32} : memref<32xi8>
  %blocks = memref.view %bytes[%c0][] : memref<32xi8> to memref<1xvector<2x3xi32>>
  %words = memref.view %bytes[%c0][] : memref<32xi8> to memref<8xi32>
  memref.store %block, %blocks[%c0] : memref<1xvector<2x3xi32>>
  %five = memref.load %words[%c5] : memref<8xi32>
  vector.print %five : i32
  memref.dealloc %bytes : memref<32xi8>
  return
}

func.func @pass_on(%any: memref<*xf32>) -> (memref<*xf32>, i32) {
  %seven = arith.constant 7 : i32
  return %any, %seven : memref<*xf32>, i32
}

func.func @returned_without_rank() {
  %half = arith.constant 0.5 : f32
  %m = memref.alloca() : memref<3xf32>
  linalg.fill ins(%half : f32) outs(%m : memref<3xf32>)
  %given = memref.cast %m : memref<3xf32> to memref<*xf32>
  %any, %seven = call @pass_on(%given) : (memref<*xf32>) -> (memref<*xf32>, i32)
  vector.print %seven : i32
  call @printMemrefF32(%any) : (memref<*xf32>) -> ()
  return
}

func.func @main() {
  call @payloads() : () -> ()
  call @masks() : () -> ()
  call @padded_rows() : () -> ()
  call @returned_without_rank() : () -> ()
  return
}

// Output:
// 2143292092
// -4503599627370489
// ( 0, 1, 1, 1, 0 )
// 5
// 7
// Unranked Memref base@ = ADDRESS rank = 1 offset = 0 sizes = [3] strides = [1] data =
// [0.5,  0.5,  0.5]
