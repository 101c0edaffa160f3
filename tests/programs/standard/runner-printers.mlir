// The print functions of mlir-runner's library, for the rarer types.
func.func private @printMemrefI8(memref<*xi8>) attributes {llvm.emit_c_interface}
func.func private @printMemrefI16(memref<*xi16>) attributes {llvm.emit_c_interface}
func.func private @printMemrefF16(memref<*xf16>) attributes {llvm.emit_c_interface}
func.func private @printMemref1dI8(memref<?xi8>) attributes {llvm.emit_c_interface}
func.func private @printMemrefShapeI32(memref<*xi32>) attributes {llvm.emit_c_interface}

memref.global "private" @letters : memref<2xi8> = dense<[79, 107]>
memref.global "private" @shorts : memref<2x2xi16> = dense<[[-1, 2], [300, 4]]>
memref.global "private" @halves : memref<2xf16> = dense<[0.3, 8.0]>

func.func @main() {
  %letters = memref.get_global @letters : memref<2xi8>
  %shorts = memref.get_global @shorts : memref<2x2xi16>
  %halves = memref.get_global @halves : memref<2xf16>
  %words = memref.alloca() : memref<2x5xi32>
  %a = memref.cast %letters : memref<2xi8> to memref<*xi8>
  %b = memref.cast %shorts : memref<2x2xi16> to memref<*xi16>
  %c = memref.cast %halves : memref<2xf16> to memref<*xf16>
  %d = memref.cast %letters : memref<2xi8> to memref<?xi8>
  %e = memref.cast %words : memref<2x5xi32> to memref<*xi32>
  call @printMemrefI8(%a) : (memref<*xi8>) -> ()
  call @printMemrefI16(%b) : (memref<*xi16>) -> ()
  call @printMemrefF16(%c) : (memref<*xf16>) -> ()
  call @printMemref1dI8(%d) : (memref<?xi8>) -> ()
  call @printMemrefShapeI32(%e) : (memref<*xi32>) -> ()
  return
}

// Output:
// Unranked Memref base@ = ADDRESS rank = 1 offset = 0 sizes = [2] strides = [1] data =
// [O,  k]
// Unranked Memref base@ = ADDRESS rank = 2 offset = 0 sizes = [2, 2] strides = [2, 1] data =
// [[-1,   2],
//  [300,   4]]
// Unranked Memref base@ = ADDRESS rank = 1 offset = 0 sizes = [2] strides = [1] data =
// [0.300049,  8]
// Memref base@ = ADDRESS rank = 1 offset = 0 sizes = [2] strides = [1] data =
// [O,  k]
// Unranked Memref base@ = ADDRESS rank = 2 offset = 0 sizes = [2, 5] strides = [5, 1]
