// Convolutions and poolings with strides and dilations, and a softmax.
func.func @main() {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %image = tensor.generate {
  ^bb0(%n: index, %h: index, %w: index, %c: index):
    %k = affine.apply affine_map<(h, w, c) -> ((h * 7 + w * 3 + c * 5) mod 11 - 4)>(%h, %w, %c)
    %integer = arith.index_cast %k : index to i32
    %x = arith.sitofp %integer : i32 to f32
    tensor.yield %x : f32
  } : tensor<1x5x5x2xf32>
  %filter = arith.constant dense<[[[[1.0], [2.0]], [[0.0], [-1.0]]], [[[3.0], [1.0]], [[-2.0], [1.0]]]]> : tensor<2x2x2x1xf32>
  %ones = arith.constant dense<1.0> : tensor<1x2x3x1xf32>
  %convolved = linalg.conv_2d_nhwc_hwcf {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<2> : tensor<2xi64>}
      ins(%image, %filter : tensor<1x5x5x2xf32>, tensor<2x2x2x1xf32>) outs(%ones : tensor<1x2x3x1xf32>) -> tensor<1x2x3x1xf32>
  %flat = tensor.collapse_shape %convolved [[0, 1, 2, 3]] : tensor<1x2x3x1xf32> into tensor<6xf32>
  %v = vector.transfer_read %flat[%c0], %zero : tensor<6xf32>, vector<6xf32>
  vector.print %v : vector<6xf32>

  %window = tensor.empty() : tensor<2x2xf32>
  %low = arith.constant dense<-9.0> : tensor<1x2x2x2xf32>
  %pooled = linalg.pooling_nhwc_max {strides = dense<2> : vector<2xi64>}
      ins(%image, %window : tensor<1x5x5x2xf32>, tensor<2x2xf32>) outs(%low : tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  %rows = tensor.collapse_shape %pooled [[0, 1], [2, 3]] : tensor<1x2x2x2xf32> into tensor<2x4xf32>
  %w = vector.transfer_read %rows[%c0, %c0], %zero : tensor<2x4xf32>, vector<2x4xf32>
  vector.print %w : vector<2x4xf32>
  %start = arith.constant dense<0.0> : vector<4xf32>
  %sums = vector.multi_reduction <add>, %w, %start [0] : vector<2x4xf32> to vector<4xf32>
  vector.print %sums : vector<4xf32>

  %empty = tensor.empty() : tensor<2x4xf32>
  %shares = linalg.softmax dimension(1) ins(%rows : tensor<2x4xf32>) outs(%empty : tensor<2x4xf32>) -> tensor<2x4xf32>
  %s = vector.transfer_read %shares[%c0, %c0], %zero : tensor<2x4xf32>, vector<2x4xf32>
  vector.print %s : vector<2x4xf32>
  return
}

// Output:
// ( -7, 19, 12, 19, 12, -17 )
// ( ( 6, 4, 5, 6 ), ( 6, 4, 5, 6 ) )
// ( 12, 8, 10, 12 )
// ( ( 0.399486, 0.0540646, 0.146963, 0.399486 ), ( 0.399486, 0.0540646, 0.146963, 0.399486 ) )
