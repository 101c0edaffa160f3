// The named ops of linalg that apply one function to each element.
!pair = tensor<2xf32>

func.func @show(%t: !pair) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %first = tensor.extract %t[%c0] : !pair
  %second = tensor.extract %t[%c1] : !pair
  vector.print %first : f32 punctuation <comma>
  vector.print %second : f32
  return
}

func.func @main() {
  %x = arith.constant dense<[0.25, 2.5]> : !pair
  %signed = arith.constant dense<[-0.25, 2.5]> : !pair
  %empty = tensor.empty() : !pair
  %abs = linalg.abs ins(%signed : !pair) outs(%empty : !pair) -> !pair
  call @show(%abs) : (!pair) -> ()
  %negf = linalg.negf ins(%signed : !pair) outs(%empty : !pair) -> !pair
  call @show(%negf) : (!pair) -> ()
  %ceil = linalg.ceil ins(%x : !pair) outs(%empty : !pair) -> !pair
  call @show(%ceil) : (!pair) -> ()
  %floor = linalg.floor ins(%x : !pair) outs(%empty : !pair) -> !pair
  call @show(%floor) : (!pair) -> ()
  %exp = linalg.exp ins(%x : !pair) outs(%empty : !pair) -> !pair
  call @show(%exp) : (!pair) -> ()
  %log = linalg.log ins(%x : !pair) outs(%empty : !pair) -> !pair
  call @show(%log) : (!pair) -> ()
  %sqrt = linalg.sqrt ins(%x : !pair) outs(%empty : !pair) -> !pair
  call @show(%sqrt) : (!pair) -> ()
  %rsqrt = linalg.rsqrt ins(%x : !pair) outs(%empty : !pair) -> !pair
  call @show(%rsqrt) : (!pair) -> ()
  %tanh = linalg.tanh ins(%x : !pair) outs(%empty : !pair) -> !pair
  call @show(%tanh) : (!pair) -> ()
  return
}

// Output:
// 0.25, 2.5
// 0.25, -2.5
// 1, 3
// 0, 2
// 1.28403, 12.1825
// -1.38629, 0.916291
// 0.5, 1.58114
// 2, 0.632456
// 0.244919, 0.986614
