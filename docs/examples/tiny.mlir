// The tiny dialect goes down through linalg. Follow it with:
//   toyc tiny.mlir --tiny-to-linalg --one-shot-bufferize --convert-linalg-to-loops
func.func @main() -> tensor<2x2xf32> {
  %a = tiny.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>
  %b = tiny.constant dense<[[1.0, 0.0], [0.0, 1.0], [1.0, 1.0]]> : tensor<3x2xf32>
  %bias = tiny.constant dense<0.5> : tensor<2x2xf32>
  %product = tiny.matmul %a, %b : tensor<2x3xf32> x tensor<3x2xf32> -> tensor<2x2xf32>
  %sum = tiny.add %product, %bias : tensor<2x2xf32>
  return %sum : tensor<2x2xf32>
}
// out: 4.5 5.5
// out: 10.5 11.5
