// Ops of people's own toy dialects, whose names the built-in one has too.
func.func @f(%a: tensor<2x3xf64>, %i: i32) {
  %0 = toy.exp(%a : tensor<2x3xf64>) to tensor<2x3xf64>
  %1 = "toy.sum"(%a) {axis = 1} : (tensor<2x3xf64>) -> tensor<2xf64>
  %2 = toy.max %a, %a : tensor<2x3xf64>
  %3 = toy.abs %i : i32
  %4 = toy.log %a : tensor<2x3xf64> to tensor<2x3xf64>
  "toy.loop"() ({
    toy.yield %i : i32
  }) : () -> ()
  %ours = toy.exp %a : tensor<2x3xf64> loc(unknown)
  return
}
