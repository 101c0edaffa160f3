// The named ops, on buffers of static and dynamic size, and on a part of one.
func.func private @printMemrefF64(memref<*xf64>) attributes {llvm.emit_c_interface}

func.func @count(%m: memref<?x?xf64>) {
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>],
                  iterator_types = ["parallel", "parallel"]} outs(%m : memref<?x?xf64>) {
  ^bb0(%out: f64):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %k = affine.apply affine_map<(i, j) -> (i * 10 + j + 1)>(%i, %j)
    %n = arith.index_cast %k : index to i32
    %x = arith.sitofp %n : i32 to f64
    linalg.yield %x : f64
  }
  return
}

func.func @main() {
  %c3 = arith.constant 3 : index
  %half = arith.constant 0.5 : f64
  %a = memref.alloc() : memref<2x3xf64>
  %b = memref.alloc(%c3, %c3) : memref<?x?xf64>
  %big = memref.alloc() : memref<4x5xf64>
  %dynamic = memref.cast %a : memref<2x3xf64> to memref<?x?xf64>
  call @count(%dynamic) : (memref<?x?xf64>) -> ()
  call @count(%b) : (memref<?x?xf64>) -> ()
  linalg.fill ins(%half : f64) outs(%big : memref<4x5xf64>)
  %part = memref.subview %big[1, 0] [2, 3] [2, 2]
      : memref<4x5xf64> to memref<2x3xf64, strided<[10, 2], offset: 5>>
  linalg.matmul ins(%a, %b : memref<2x3xf64>, memref<?x?xf64>)
                outs(%part : memref<2x3xf64, strided<[10, 2], offset: 5>>)
  %0 = memref.cast %big : memref<4x5xf64> to memref<*xf64>
  call @printMemrefF64(%0) : (memref<*xf64>) -> ()

  %t = memref.alloca() : memref<3x2xf64>
  linalg.transpose ins(%a : memref<2x3xf64>) outs(%t : memref<3x2xf64>) permutation = [1, 0]
  linalg.mul ins(%t, %t : memref<3x2xf64>, memref<3x2xf64>) outs(%t : memref<3x2xf64>)
  %v = memref.alloca() : memref<3xf64>
  %w = memref.alloca() : memref<2xf64>
  %dot = memref.alloca() : memref<f64>
  %row = memref.subview %a[1, 0] [1, 3] [1, 1]
      : memref<2x3xf64> to memref<3xf64, strided<[1], offset: 3>>
  linalg.copy ins(%row : memref<3xf64, strided<[1], offset: 3>>) outs(%v : memref<3xf64>)
  linalg.fill ins(%half : f64) outs(%w : memref<2xf64>)
  linalg.fill ins(%half : f64) outs(%dot : memref<f64>)
  linalg.matvec ins(%a, %v : memref<2x3xf64>, memref<3xf64>) outs(%w : memref<2xf64>)
  linalg.vecmat ins(%v, %t : memref<3xf64>, memref<3x2xf64>) outs(%w : memref<2xf64>)
  linalg.dot ins(%w, %w : memref<2xf64>, memref<2xf64>) outs(%dot : memref<f64>)
  %1 = memref.cast %dot : memref<f64> to memref<*xf64>
  call @printMemrefF64(%1) : (memref<*xf64>) -> ()

  %left = memref.expand_shape %a [[0, 1], [2]] output_shape [2, 1, 3]
      : memref<2x3xf64> into memref<2x1x3xf64>
  %right = memref.expand_shape %a [[0], [1, 2]] output_shape [2, 3, 1]
      : memref<2x3xf64> into memref<2x3x1xf64>
  %out = memref.expand_shape %w [[0, 1, 2]] output_shape [2, 1, 1]
      : memref<2xf64> into memref<2x1x1xf64>
  linalg.batch_matmul ins(%left, %right : memref<2x1x3xf64>, memref<2x3x1xf64>)
                      outs(%out : memref<2x1x1xf64>)
  %2 = memref.cast %out : memref<2x1x1xf64> to memref<*xf64>
  call @printMemrefF64(%2) : (memref<*xf64>) -> ()
  memref.dealloc %a : memref<2x3xf64>
  memref.dealloc %b : memref<?x?xf64>
  memref.dealloc %big : memref<4x5xf64>
  return
}

// Output:
// Unranked Memref base@ = ADDRESS rank = 2 offset = 0 sizes = [4, 5] strides = [5, 1] data =
// [[0.5,   0.5,   0.5,   0.5,   0.5],
//  [86.5,   0.5,   92.5,   0.5,   98.5],
//  [0.5,   0.5,   0.5,   0.5,   0.5],
//  [416.5,   0.5,   452.5,   0.5,   488.5]]
// Unranked Memref base@ = ADDRESS rank = 0 offset = 0 sizes = [] strides = [] data =
// [3.24445e+07]
// Unranked Memref base@ = ADDRESS rank = 3 offset = 0 sizes = [2, 1, 1] strides = [1, 1, 1] data =
// [[[264.5]],
//  [[6124.5]]]
