// A partial lowering: `toyc hello.mlir --hello-to-affine` turns the constant into stores and keeps
// hello.print for later. LLVM's own interpreter runs the result: toyc hello.mlir -emit=llvm | lli
func.func @main() {
  "hello.world"() : () -> ()
  %table = "hello.constant"() {value = dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf64>}
      : () -> tensor<2x3xf64>
  hello.print %table : tensor<2x3xf64>
  return
}
// out: Hello, World!
// out: 1 2 3
// out: 4 5 6
