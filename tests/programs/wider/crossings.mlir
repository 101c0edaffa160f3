// Tensors and buffers in one program, and buffers in other shapes and layouts.
#columns = affine_map<(i, j) -> (i + j * 2 + 1)>
#any = affine_map<(i, j)[offset, stride] -> (i * stride + offset + j)>
func.func private @printMemrefF32(memref<*xf32>)

func.func @show(%m: memref<?x?xf32, #any>) {
  %any = memref.cast %m : memref<?x?xf32, #any> to memref<*xf32>
  call @printMemrefF32(%any) : (memref<*xf32>) -> ()
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %seven = arith.constant 7.0 : f32
  %numbers = arith.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>
  %m = memref.alloc() {alignment = 16} : memref<2x3xf32>
  bufferization.materialize_in_destination %numbers in writable %m : (tensor<2x3xf32>, memref<2x3xf32>) -> ()
  %t = bufferization.to_tensor %m restrict : memref<2x3xf32> to tensor<2x3xf32>
  %copy = bufferization.alloc_tensor() copy(%t) : tensor<2x3xf32>
  %changed = tensor.insert %seven into %copy[%c1, %c1] : tensor<2x3xf32>
  %seen = bufferization.to_buffer %changed read_only : tensor<2x3xf32> to memref<2x3xf32>
  %x = memref.load %seen[%c1, %c1] : memref<2x3xf32>
  %y = tensor.extract %t[%c1, %c1] : tensor<2x3xf32>
  vector.print %x : f32
  vector.print %y : f32
  %room = bufferization.alloc_tensor(%c3) : tensor<?xf32>
  %sevens = linalg.fill ins(%seven : f32) outs(%room : tensor<?xf32>) -> tensor<?xf32>
  %z = tensor.extract %sevens[%c2] : tensor<?xf32>
  vector.print %z : f32

  %aligned = memref.assume_alignment %m, 16 : memref<2x3xf32>
  %clone = bufferization.clone %aligned : memref<2x3xf32> to memref<2x3xf32>
  %loose = memref.cast %clone : memref<2x3xf32> to memref<?x?xf32, #any>
  call @show(%loose) : (memref<?x?xf32, #any>) -> ()
  %across = memref.reinterpret_cast %m to offset: [1], sizes: [2, 2], strides: [1, 2] : memref<2x3xf32> to memref<2x2xf32, #columns>
  %w = memref.load %across[%c0, %c1] : memref<2x2xf32, #columns>
  vector.print %w : f32

  %shape = memref.alloca() : memref<2xindex>
  memref.store %c3, %shape[%c0] : memref<2xindex>
  memref.store %c2, %shape[%c1] : memref<2xindex>
  %tall = memref.reshape %m(%shape) : (memref<2x3xf32>, memref<2xindex>) -> memref<?x?xf32>
  %v = memref.load %tall[%c2, %c0] : memref<?x?xf32>
  vector.print %v : f32
  %list = memref.cast %shape : memref<2xindex> to memref<?xindex>
  %unranked = memref.cast %m : memref<2x3xf32> to memref<*xf32>
  %any = memref.reshape %unranked(%list) : (memref<*xf32>, memref<?xindex>) -> memref<*xf32>
  call @printMemrefF32(%any) : (memref<*xf32>) -> ()
  memref.dealloc %clone : memref<2x3xf32>
  memref.dealloc %m : memref<2x3xf32>
  return
}

// Output:
// 7
// 5
// 7
// Unranked Memref base@ = ADDRESS rank = 2 offset = 0 sizes = [2, 3] strides = [3, 1] data =
// [[1,   2,   3],
//  [4,   5,   6]]
// 4
// 5
// Unranked Memref base@ = ADDRESS rank = 2 offset = 0 sizes = [3, 2] strides = [2, 1] data =
// [[1,   2],
//  [3,   4],
//  [5,   6]]
