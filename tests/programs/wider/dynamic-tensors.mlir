// Tensors whose sizes only the running program knows.
func.func private @printMemrefF32(tensor<*xf32>)

func.func @show(%t: tensor<?x?xf32>) {
  %any = tensor.cast %t : tensor<?x?xf32> to tensor<*xf32>
  call @printMemrefF32(%any) : (tensor<*xf32>) -> ()
  return
}

func.func @numbered(%rows: index, %columns: index) -> tensor<?x?xf32> {
  %t = tensor.generate %rows, %columns {
  ^bb0(%i: index, %j: index):
    %row = index.mul %i, %columns
    %place = index.add %row, %j
    %integer = index.casts %place : index to i32
    %x = arith.sitofp %integer : i32 to f32
    tensor.yield %x : f32
  } : tensor<?x?xf32>
  return %t : tensor<?x?xf32>
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %zero = arith.constant 0.0 : f32
  %nine = arith.constant 9.0 : f32
  %a = call @numbered(%c2, %c3) : (index, index) -> tensor<?x?xf32>
  %b = call @numbered(%c3, %c2) : (index, index) -> tensor<?x?xf32>
  %empty = tensor.empty(%c2, %c2) : tensor<?x?xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<?x?xf32>) -> tensor<?x?xf32>
  %product = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%zeros : tensor<?x?xf32>) -> tensor<?x?xf32>
  %nines = tensor.splat %nine[%c2, %c2] : tensor<?x?xf32>
  %sum = arith.addf %product, %nines : tensor<?x?xf32>
  call @show(%sum) : (tensor<?x?xf32>) -> ()
  call @show(%zeros) : (tensor<?x?xf32>) -> ()

  %padded = tensor.pad %a low[%c1, 0] high[0, 2] {
  ^bb0(%i: index, %j: index):
    %integer = arith.index_cast %j : index to i32
    %x = arith.sitofp %integer : i32 to f32
    %y = arith.negf %x : f32
    tensor.yield %y : f32
  } : tensor<?x?xf32> to tensor<?x?xf32>
  call @show(%padded) : (tensor<?x?xf32>) -> ()
  %joined = tensor.concat dim(1) %a, %sum, %a : (tensor<?x?xf32>, tensor<?x?xf32>, tensor<?x?xf32>) -> tensor<?x?xf32>
  call @show(%joined) : (tensor<?x?xf32>) -> ()

  %grown = scf.for %i = %c0 to %c2 step %c1 iter_args(%t = %b) -> tensor<?x?xf32> {
    %columns = tensor.dim %t, %c1 : tensor<?x?xf32>
    %row = tensor.extract_slice %t[%i, 0] [1, %columns] [1, 1] : tensor<?x?xf32> to tensor<?xf32>
    %u = tensor.insert_slice %row into %t[2, 0] [1, %columns] [1, 1] : tensor<?xf32> into tensor<?x?xf32>
    scf.yield %u : tensor<?x?xf32>
  }
  call @show(%grown) : (tensor<?x?xf32>) -> ()
  %flat = tensor.collapse_shape %b [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %halves = tensor.expand_shape %flat [[0, 1]] output_shape [2, %c3] : tensor<?xf32> into tensor<2x?xf32>
  %wide = tensor.cast %halves : tensor<2x?xf32> to tensor<?x?xf32>
  call @show(%wide) : (tensor<?x?xf32>) -> ()
  %shape = tensor.from_elements %c3, %c2 : tensor<2xindex>
  %tall = tensor.reshape %a(%shape) : (tensor<?x?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  call @show(%tall) : (tensor<?x?xf32>) -> ()
  %rank = tensor.rank %tall : tensor<?x?xf32>
  vector.print %rank : index
  return
}

// Output:
// Unranked Memref base@ = ADDRESS rank = 2 offset = 0 sizes = [2, 2] strides = [2, 1] data =
// [[19,   22],
//  [37,   49]]
// Unranked Memref base@ = ADDRESS rank = 2 offset = 0 sizes = [2, 2] strides = [2, 1] data =
// [[0,   0],
//  [0,   0]]
// Unranked Memref base@ = ADDRESS rank = 2 offset = 0 sizes = [3, 5] strides = [5, 1] data =
// [[-0,   -1,   -2,   -3,   -4],
//  [0,   1,   2,   -3,   -4],
//  [3,   4,   5,   -3,   -4]]
// Unranked Memref base@ = ADDRESS rank = 2 offset = 0 sizes = [2, 8] strides = [8, 1] data =
// [[0,   1,   2,   19,   22,   0,   1,   2],
//  [3,   4,   5,   37,   49,   3,   4,   5]]
// Unranked Memref base@ = ADDRESS rank = 2 offset = 0 sizes = [3, 2] strides = [2, 1] data =
// [[0,   1],
//  [2,   3],
//  [2,   3]]
// Unranked Memref base@ = ADDRESS rank = 2 offset = 0 sizes = [2, 3] strides = [3, 1] data =
// [[0,   1,   2],
//  [3,   4,   5]]
// Unranked Memref base@ = ADDRESS rank = 2 offset = 0 sizes = [3, 2] strides = [2, 1] data =
// [[0,   1],
//  [2,   3],
//  [4,   5]]
// 2
