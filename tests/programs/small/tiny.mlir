// The tiny dialect on integers and f32, in ranks 0 to 3, through calls and out of `main`.
func.func @square(%m: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %r = tiny.matmul %m, %m : tensor<2x2xi32> x tensor<2x2xi32> -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

func.func @main() -> (tensor<2x2xi32>, tensor<f32>, tensor<2x1x2xf32>, tensor<1x1xf32>) {
  %m = tiny.constant dense<[[1, -1], [2, 0]]> : tensor<2x2xi32>
  %2 = call @square(%m) : (tensor<2x2xi32>) -> tensor<2x2xi32>
  %4 = call @square(%2) : (tensor<2x2xi32>) -> tensor<2x2xi32>
  %sum = tiny.add %4, %m : tensor<2x2xi32>
  %s = tiny.constant dense<1.5> : tensor<f32>
  %ss = tiny.mul %s, %s : tensor<f32>
  %t = tiny.constant dense<[[[1.0, 2.0]], [[3.0, 4.0]]]> : tensor<2x1x2xf32>
  %tt = tiny.mul %t, %t : tensor<2x1x2xf32>
  %ttt = tiny.add %tt, %t : tensor<2x1x2xf32>
  %row = tiny.constant dense<0.5> : tensor<1x100xf32>
  %column = tiny.constant dense<3.0> : tensor<100x1xf32>
  %dot = tiny.matmul %row, %column : tensor<1x100xf32> x tensor<100x1xf32> -> tensor<1x1xf32>
  return %sum, %ss, %ttt, %dot : tensor<2x2xi32>, tensor<f32>, tensor<2x1x2xf32>, tensor<1x1xf32>
}

// Output:
// 0 2
// -4 2
// 2.250000
// 2.000000 6.000000
//
// 12.000000 20.000000
//
// 150.000000
