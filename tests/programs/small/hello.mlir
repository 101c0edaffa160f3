// The hello dialect, in a loop and beside the standard dialects' tensors.
func.func @main() {
  %t = "hello.constant"() {value = dense<[[1.0, 2.5], [3.0, -4.0]]> : tensor<2x2xf64>} : () -> tensor<2x2xf64>
  affine.for %i = 0 to 2 {
    "hello.world"() : () -> ()
  }
  %doubled = arith.addf %t, %t : tensor<2x2xf64>
  hello.print %doubled : tensor<2x2xf64>
  hello.print %t : tensor<2x2xf64>
  return
}

// Output:
// Hello, World!
// Hello, World!
// 2.000000 5.000000
// 6.000000 -8.000000
// 1.000000 2.500000
// 3.000000 -4.000000
