// Toy's integers wrap at their width, and pass through func and scf.
!byte = !toy.int<8>

toy.func @triple(%x: !byte) -> !byte {
  %sum = toy.add %x, %x, %x : !byte
  toy.ret %sum : !byte
}

func.func @main() -> !byte {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %one = toy.const 1 : i8 : !byte
  %power = scf.for %i = %c0 to %c5 step %c1 iter_args(%x = %one) -> (!byte) {
    %unused = toy.sub %x, %one : !byte
    %next = toy.call @triple(%x) : (!byte) -> !byte
    scf.yield %next : !byte
  }
  %less = toy.sub %power, %one : !byte
  return %less : !byte
}

// Output:
// -14
