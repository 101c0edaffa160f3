// A product tile by tile, as MLIR's tiling writes it, and tensors reshaped around it.
func.func private @printMemrefI32(tensor<*xi32>)

func.func @main() {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %weights = arith.constant dense<[3, -1, 2, 5]> : tensor<4xi32>
  %flat = tensor.generate {
  ^bb0(%i: index):
    %place = arith.remui %i, %c4 : index
    %weight = tensor.extract %weights[%place] : tensor<4xi32>
    %n = arith.index_cast %i : index to i32
    %x = arith.muli %n, %weight : i32
    tensor.yield %x : i32
  } : tensor<16xi32>
  %a = tensor.expand_shape %flat [[0, 1]] output_shape [4, 4] : tensor<16xi32> into tensor<4x4xi32>
  %c = scf.for %i = %c0 to %c4 step %c2 iter_args(%sum = %a) -> (tensor<4x4xi32>) {
    %rows = tensor.extract_slice %a[%i, 0] [2, 4] [1, 1] : tensor<4x4xi32> to tensor<2x4xi32>
    %start = tensor.extract_slice %sum[%i, 0] [2, 4] [1, 1] : tensor<4x4xi32> to tensor<2x4xi32>
    %tile = linalg.matmul ins(%rows, %a : tensor<2x4xi32>, tensor<4x4xi32>)
                          outs(%start : tensor<2x4xi32>) -> tensor<2x4xi32>
    %next = tensor.insert_slice %tile into %sum[%i, 0] [2, 4] [1, 1]
        : tensor<2x4xi32> into tensor<4x4xi32>
    scf.yield %next : tensor<4x4xi32>
  }
  %pair = tensor.extract_slice %c[1, 0] [1, 2] [1, 3] : tensor<4x4xi32> to tensor<2xi32>
  %d = tensor.insert_slice %pair into %c[0, %c2] [2, 1] [2, 1] : tensor<2xi32> into tensor<4x4xi32>
  %all = tensor.collapse_shape %d [[0, 1]] : tensor<4x4xi32> into tensor<16xi32>
  %difference = arith.subi %all, %flat : tensor<16xi32>
  %any = tensor.cast %difference : tensor<16xi32> to tensor<*xi32>
  call @printMemrefI32(%any) : (tensor<*xi32>) -> ()
  return
}

// Output:
// Unranked Memref base@ = ADDRESS rank = 1 offset = 0 sizes = [16] strides = [1] data =
// [624,  -226,  1496,  1310,  1488,  -550,  1208,  3290,  2352,  -874,  3305,  5270,  3216,  -1198,  2648,  7250]
