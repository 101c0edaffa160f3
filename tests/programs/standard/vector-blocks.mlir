// Vectors of two dimensions: a product as outer products, and blocks that hang over an edge.
func.func private @printMemrefF32(memref<*xf32>)

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %padding = arith.constant -1.0 : f32
  %t = arith.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>
  %a = vector.transfer_read %t[%c0, %c0], %padding {in_bounds = [true, true]}
      : tensor<2x3xf32>, vector<2x3xf32>
  %turned = vector.transpose %a, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
  vector.print %turned : vector<3x2xf32>
  %first = vector.extract %a[0] : vector<3xf32> from vector<2x3xf32>
  %second = vector.extract %a[1] : vector<3xf32> from vector<2x3xf32>
  %start = vector.outerproduct %first, %first : vector<3xf32>, vector<3xf32>
  %gram = vector.outerproduct %second, %second, %start : vector<3xf32>, vector<3xf32>
  %rows = vector.broadcast %first : vector<3xf32> to vector<3x3xf32>
  %sum = arith.addf %gram, %rows : vector<3x3xf32>
  %changed = vector.insert %second, %sum [1] : vector<3xf32> into vector<3x3xf32>
  %corner = vector.extract %changed[2, 1] : f32 from vector<3x3xf32>
  vector.print %corner : f32

  %m = memref.alloc(%c3) : memref<?x4xf32>
  linalg.fill ins(%padding : f32) outs(%m : memref<?x4xf32>)
  vector.transfer_write %changed, %m[%c1, %c2] : vector<3x3xf32>, memref<?x4xf32>
  %mask = vector.create_mask %c2 : vector<3xi1>
  vector.transfer_write %second, %m[%c0, %c0], %mask : vector<3xf32>, memref<?x4xf32>
  %any = memref.cast %m : memref<?x4xf32> to memref<*xf32>
  call @printMemrefF32(%any) : (memref<*xf32>) -> ()
  %edge = vector.transfer_read %m[%c2, %c2], %corner : memref<?x4xf32>, vector<2x3xf32>
  %mixed = vector.shuffle %edge, %changed [3, 0] : vector<2x3xf32>, vector<3x3xf32>
  %flat = vector.shape_cast %mixed : vector<2x3xf32> to vector<6xf32>
  vector.print %flat : vector<6xf32>
  memref.dealloc %m : memref<?x4xf32>

  %u = vector.transfer_write %first, %t[%c1, %c1] : vector<3xf32>, tensor<2x3xf32>
  %all = vector.transfer_read %u[%c0, %c0], %padding : tensor<2x3xf32>, vector<3x3xf32>
  vector.print %all : vector<3x3xf32>
  return
}

// Output:
// ( ( 1, 4 ), ( 2, 5 ), ( 3, 6 ) )
// 38
// Unranked Memref base@ = ADDRESS rank = 2 offset = 0 sizes = [3, 4] strides = [4, 1] data =
// [[4,   5,   -1,   -1],
//  [-1,   -1,   18,   24],
//  [-1,   -1,   4,   5]]
// ( 4, 5, 6, 4, 5, 38 )
// ( ( 1, 2, 3 ), ( 4, 1, 2 ), ( -1, -1, -1 ) )
