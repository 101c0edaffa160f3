// A dense layer on tensors, printed as mlir-runner's own tests print.
#all = affine_map<(i, j) -> (i, j)>
#column = affine_map<(i, j) -> (j)>
#row = affine_map<(i, j) -> (i)>

func.func private @printMemrefF32(tensor<*xf32>)

func.func @layer(%x: tensor<2x3xf32>, %w: tensor<3x2xf32>, %b: tensor<2xf32>) -> tensor<2x2xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<2x2xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<2x2xf32>) -> tensor<2x2xf32>
  %product = linalg.matmul ins(%x, %w : tensor<2x3xf32>, tensor<3x2xf32>)
                           outs(%zeros : tensor<2x2xf32>) -> tensor<2x2xf32>
  %relu = linalg.generic {indexing_maps = [#all, #column, #all],
                          iterator_types = ["parallel", "parallel"]}
      ins(%product, %b : tensor<2x2xf32>, tensor<2xf32>) outs(%empty : tensor<2x2xf32>) {
  ^bb0(%p: f32, %bias: f32, %out: f32):
    %sum = arith.addf %p, %bias : f32
    %positive = arith.maximumf %sum, %zero : f32
    linalg.yield %positive : f32
  } -> tensor<2x2xf32>
  return %relu : tensor<2x2xf32>
}

func.func @main() {
  %x = arith.constant dense<[[1.0, 2.0, 3.0], [-4.0, 5.0, -6.0]]> : tensor<2x3xf32>
  %w = arith.constant dense<[[1.0, 0.5], [0.0, 1.0], [1.0, -1.0]]> : tensor<3x2xf32>
  %b = arith.constant dense<[0.25, 1.0]> : tensor<2xf32>
  %y = call @layer(%x, %w, %b) : (tensor<2x3xf32>, tensor<3x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>

  // Two results at once, which start from the same tensor.
  %sums, %most = linalg.generic {indexing_maps = [#all, #row, #row],
                                 iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x3xf32>) outs(%b, %b : tensor<2xf32>, tensor<2xf32>) {
  ^bb0(%e: f32, %sum: f32, %max: f32):
    %0 = arith.addf %sum, %e : f32
    %1 = arith.maxnumf %max, %e : f32
    linalg.yield %0, %1 : f32, f32
  } -> (tensor<2xf32>, tensor<2xf32>)
  %both = arith.mulf %sums, %most : tensor<2xf32>
  %any_both = tensor.cast %both : tensor<2xf32> to tensor<*xf32>
  call @printMemrefF32(%any_both) : (tensor<*xf32>) -> ()
  %any = tensor.cast %y : tensor<2x2xf32> to tensor<*xf32>
  call @printMemrefF32(%any) : (tensor<*xf32>) -> ()
  return
}

// Output:
// Unranked Memref base@ = ADDRESS rank = 1 offset = 0 sizes = [2] strides = [1] data =
// [18.75,  -20]
// Unranked Memref base@ = ADDRESS rank = 2 offset = 0 sizes = [2, 2] strides = [2, 1] data =
// [[4.25,   0.5],
//  [0,   10]]
