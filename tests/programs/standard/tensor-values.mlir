// Tensors are values: no update shows in an older one, whichever buffers they share.
func.func @show(%t: tensor<3xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %t, %c0 : tensor<3xi32>
  scf.for %i = %c0 to %n step %c1 {
    %e = tensor.extract %t[%i] : tensor<3xi32>
    vector.print %e : i32 punctuation <comma>
  }
  vector.print punctuation <newline>
  return
}

func.func @bump(%t: tensor<3xi32>, %i: index) -> (tensor<3xi32>, tensor<3xi32>) {
  %hundred = arith.constant 100 : i32
  %old = tensor.extract %t[%i] : tensor<3xi32>
  %new = arith.addi %old, %hundred : i32
  %u = tensor.insert %new into %t[%i] : tensor<3xi32>
  return %u, %t : tensor<3xi32>, tensor<3xi32>
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %a = tensor.from_elements %one, %two, %one : tensor<3xi32>
  %b = tensor.splat %two : tensor<3xi32>
  %new, %old = call @bump(%a, %c1) : (tensor<3xi32>, index) -> (tensor<3xi32>, tensor<3xi32>)
  call @show(%new) : (tensor<3xi32>) -> ()
  call @show(%old) : (tensor<3xi32>) -> ()

  %filled = scf.for %i = %c0 to %c3 step %c1 iter_args(%t = %b) -> (tensor<3xi32>) {
    %is_first = arith.cmpi eq, %i, %c0 : index
    %next = scf.if %is_first -> (tensor<3xi32>) {
      scf.yield %t : tensor<3xi32>
    } else {
      %before = arith.subi %i, %c1 : index
      %x = tensor.extract %t[%before] : tensor<3xi32>
      %y = tensor.extract %b[%before] : tensor<3xi32>
      %product = arith.muli %x, %y : i32
      %u = tensor.insert %product into %t[%i] : tensor<3xi32>
      scf.yield %u : tensor<3xi32>
    }
    scf.yield %next : tensor<3xi32>
  }
  call @show(%filled) : (tensor<3xi32>) -> ()
  call @show(%b) : (tensor<3xi32>) -> ()

  %first = tensor.extract %filled[%c0] : tensor<3xi32>
  %is_two = arith.cmpi eq, %first, %two : i32
  %chosen = arith.select %is_two, %filled, %a : tensor<3xi32>
  %changed = tensor.insert %one into %filled[%c1] : tensor<3xi32>
  call @show(%chosen) : (tensor<3xi32>) -> ()
  call @show(%changed) : (tensor<3xi32>) -> ()
  return
}

// Output:
// 1, 102, 1,
// 1, 2, 1,
// 2, 4, 8,
// 2, 2, 2,
// 2, 4, 8,
// 2, 1, 8,
