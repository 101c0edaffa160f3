// A convolution, a ReLU and a softmax of each row, in linalg's named ops.
!matrix = tensor<2x3xf32>
func.func private @printMemrefF32(tensor<*xf32>)

func.func @main() {
  %image = arith.constant dense<[[1.0, 2.0, 0.0, -1.0], [0.5, -3.0, 2.0, 1.0], [1.0, 1.0, 0.0, 2.0]]>
      : tensor<3x4xf32>
  %filter = arith.constant dense<[[1.0, 0.5], [-1.0, 0.25]]> : tensor<2x2xf32>
  %zeros = arith.constant dense<0.0> : !matrix
  %none = arith.constant dense<0.0> : tensor<2xf32>
  %empty = tensor.empty() : !matrix
  %features = linalg.conv_2d ins(%image, %filter : tensor<3x4xf32>, tensor<2x2xf32>)
                             outs(%zeros : !matrix) -> !matrix
  %x = linalg.max ins(%features, %zeros : !matrix, !matrix) outs(%empty : !matrix) -> !matrix
  %most = linalg.reduce { arith.maximumf } ins(%x : !matrix) outs(%none : tensor<2xf32>)
      dimensions = [1]
  %tops = linalg.broadcast ins(%most : tensor<2xf32>) outs(%empty : !matrix) dimensions = [1]
  %powers = linalg.map ins(%x, %tops : !matrix, !matrix) outs(%empty : !matrix)
    (%a: f32, %top: f32, %out: f32) {
      %below = arith.subf %a, %top : f32
      %power = math.exp %below : f32
      linalg.yield %power : f32
    }
  %sums = linalg.reduce ins(%powers : !matrix) outs(%none : tensor<2xf32>) dimensions = [1]
    (%power: f32, %sum: f32) {
      %more = arith.addf %sum, %power : f32
      linalg.yield %more : f32
    }
  %totals = linalg.broadcast ins(%sums : tensor<2xf32>) outs(%empty : !matrix) dimensions = [1]
  %y = linalg.map { arith.divf } ins(%powers, %totals : !matrix, !matrix) outs(%empty : !matrix)
  %any = tensor.cast %y : !matrix to tensor<*xf32>
  call @printMemrefF32(%any) : (tensor<*xf32>) -> ()
  return
}

// Output:
// Unranked Memref base@ = ADDRESS rank = 2 offset = 0 sizes = [2, 3] strides = [3, 1] data =
// [[0.00854287,   0.987422,   0.00403537],
//  [0.0452785,   0.0452785,   0.909443]]
