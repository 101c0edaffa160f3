// A dialect with a type of its own. `toyc integers.mlir --toy-dce --convert-toy-to-arith` drops
// %unused, then turns !toy.int<32> into i32 in operations, signatures and calls.
!int = !toy.int<32>

toy.func @perimeter(%width: !int, %height: !int) -> !int {
  %unused = toy.sub %width, %height : !int
  %sum = toy.add %width, %height, %width, %height : !int
  toy.ret %sum : !int
}

toy.func @main() -> !int {
  %width = toy.const 12 : i32 : !int
  %height = toy.const 5 : i32 : !int
  %result = toy.call @perimeter(%width, %height) : (!int, !int) -> !int
  toy.ret %result : !int
}
// out: 34
