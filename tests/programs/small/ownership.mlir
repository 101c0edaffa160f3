// Tensors that loops swap, drop and replace, and functions hand back: each buffer is freed once.
func.func @pick(%first: i1, %a: tensor<2xi64>) -> tensor<2xi64> {
  %squares = arith.muli %a, %a : tensor<2xi64>
  cf.cond_br %first, ^same, ^other
^same:
  return %a : tensor<2xi64>
^other:
  return %squares : tensor<2xi64>
}

func.func @main() -> (tensor<2xi64>, tensor<2xi64>, tensor<2xi64>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %limit = arith.constant 1000 : i64
  %start = arith.constant dense<[1, 2]> : tensor<2xi64>
  %pair:2 = scf.for %i = %c0 to %c5 step %c1 iter_args(%a = %start, %b = %start)
      -> (tensor<2xi64>, tensor<2xi64>) {
    %sum = arith.addi %a, %b : tensor<2xi64>
    scf.yield %b, %sum : tensor<2xi64>, tensor<2xi64>
  }
  %large = scf.while (%t = %pair#0) : (tensor<2xi64>) -> tensor<2xi64> {
    %first = tensor.extract %t[%c0] : tensor<2xi64>
    %is_small = arith.cmpi slt, %first, %limit : i64
    scf.condition(%is_small) %t : tensor<2xi64>
  } do {
  ^bb0(%t: tensor<2xi64>):
    %no = arith.constant false
    %next = func.call @pick(%no, %t) : (i1, tensor<2xi64>) -> tensor<2xi64>
    scf.yield %next : tensor<2xi64>
  }
  %yes = arith.constant true
  %same = call @pick(%yes, %pair#1) : (i1, tensor<2xi64>) -> tensor<2xi64>
  return %large, %same, %same : tensor<2xi64>, tensor<2xi64>, tensor<2xi64>
}

// Output:
// 4096 65536
// 13 26
// 13 26
