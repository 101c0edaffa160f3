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
