// Each mistake is one error, and the code after it is still checked.
func.func @leftover(%x: f32) -> f32 {
  %y = arith.constant 1.0 f32  // error: expected the end of 'arith.constant', found 'f32'
  %z = arith.addf %x, %y : f32
  %i = arith.addi %z, %z : f32  // error: must be an integer
  return %z : f32
}

func.func @lost_name(%x: f32) -> f32 {
  = arith.negf %x : f32  // error: expected an operation, found '='
  return %y : f32
}

func.func @lost_brace(%c: i1) {
  scf.if %c {
    vector.print %c : i1  // error: expected '}' to close the region of 'scf.if'
  return
}

func.func @extra_brace(%c: i1) {
  scf.if %c {
    vector.print %c : i1
  } }  // error: expected no '}' here
  return
}

func.func @broken_loop(%n: index) {
  scf.for %i = %n to step %n {  // error: expected a value
    vector.print %i : index
  }
  scf.for %i = %n to %n step %n {
    vector.print %i : index
  }
  return
}

func.func @lost_arrow() f32 {  // error: expected '->' or '{', found 'f32'
  %x = arith.constant 1 : f32
  return %x : f32
}

func.func @literals() {
  %a = arith.constant 1 : f32  // error: needs a point
  %b = arith.constant 256 : i8  // error: does not fit in i8
  %c = arith.constant dense<[1.0; 2.0]> : tensor<2xf32>  // error: expected ',' or ']', found ';'
  %d = arith.constant dense<[1.0]> : tensor<2xf32>  // error: has 1 entry
  %e = arith.constant dense<[1.0，2.0]> : tensor<2xf32>  // error: full-width comma
  return
}

func.func @quote() {
  %f = "my.op() : () -> f32  // error: expected a closing
  return
}
