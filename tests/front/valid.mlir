// Forms that are rare, and right. Nothing here may get a diagnostic.
#four = 4 : i32
!pair = !mine.pair<[1,2], f32>

func.func @aliases(%p: !mine.pair<[1, 2],f32>) -> (!pair, i32) {
  %n = arith.constant #four
  return %p, %n : !pair, i32
}

func.func @indirect(%p: !pair) {
  %f = constant @aliases : (!pair) -> (!pair, i32)
  %r:2 = call_indirect %f(%p) : (!pair) -> (!pair, i32)
  return
}

func.func @half_lowered() {
  mine.record @a::@b : weight(1), loc([]) -> ^end
^end:
  llvm.return
}

// -----
module @a { module @b { func.func private @f() } func.func @g() { return } }

// -----
module {
  %early = arith.constant 1 : i32
  func.func private @between()
  %late = arith.addi %early, %early : i32
}

// -----
// -----// IR Dump After CSE (cse) //----- //
func.func @dumped() {
  call @elsewhere() : () -> ()
  return
}

// -----// IR Dump After Canonicalizer (canonicalize) //----- //
func.func @dumped() {
  return
}

func.func private @spaced(vector<2 x [4] x f32>, !my.kind<max y>, !my.kind<maxy>, tensor<2xf32, true>)

func.func @padded_width(%x: i032, %bytes: memref<64xi8, strided<[1]>>, %i: index) -> i32 {
  %view = memref.view %bytes[%i][] : memref<64xi8, strided<[1]>> to memref<4xi32>
  %other = vector.transfer_read %view[%i], %x : memref<4xi32>, vector<4xf32>
  %bits = llvm.mlir.constant(1.0 : f16) : i16
  return %x : i32
}

llvm.func @gives_void() -> !llvm.void {
  llvm.return
}
