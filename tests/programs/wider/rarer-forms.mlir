// Bounds that are the least or greatest of several, as tiling leaves them, and other rarer forms.
func.func @main() {
  %zero = arith.constant 0 : i32
  %m = memref.alloc() : memref<7xi32>
  linalg.fill ins(%zero : i32) outs(%m : memref<7xi32>)
  affine.parallel (%tile) = (0) to (7) step (2 * 2) {
    affine.parallel (%i, %once) = (max(%tile, 1), 0) to (min(%tile + 4, 6), 1) {
      %x = arith.index_cast %i : index to i32
      affine.store %x, %m[%i] : memref<7xi32>
    }
  }
  %all = affine.vector_load %m[0] : memref<7xi32>, vector<7xi32>
  vector.print %all : vector<7xi32>
  memref.dealloc %m : memref<7xi32>

  %a = arith.constant dense<[1, -2]> : vector<2xi32>
  %floor = arith.constant dense<0> : vector<2x2xi32>
  %most = vector.outerproduct %a, %a, %floor {kind = #vector.kind<maxsi>} : vector<2xi32>, vector<2xi32>
  vector.print %most : vector<2x2xi32>

  %cell = memref.alloca() : memref<i32>
  %seven = arith.constant 7 : i32
  %lent = bufferization.to_tensor %cell restrict writable : memref<i32> to tensor<i32>
  %filled = linalg.fill ins(%seven : i32) outs(%lent : tensor<i32>) -> tensor<i32>
  %read = tensor.extract %filled[] : tensor<i32>
  vector.print %read : i32
  %same = memref.load %cell[] : memref<i32>
  vector.print %same : i32
  return
}

// Output:
// ( 0, 1, 2, 3, 4, 5, 0 )
// ( ( 1, 0 ), ( 0, 4 ) )
// 7
// 7
