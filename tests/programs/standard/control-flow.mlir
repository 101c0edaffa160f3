// Recursion, blocks whose arguments swap, blocks out of order, and each kind of structured loop.
func.func @fibonacci(%n: i32) -> i32 {
  %one = arith.constant 1 : i32
  %is_small = arith.cmpi sle, %n, %one : i32
  %result = scf.if %is_small -> i32 {
    scf.yield %n : i32
  } else {
    %a = arith.subi %n, %one : i32
    %b = arith.subi %a, %one : i32
    %x = func.call @fibonacci(%a) : (i32) -> i32
    %y = func.call @fibonacci(%b) : (i32) -> i32
    %sum = arith.addi %x, %y : i32
    scf.yield %sum : i32
  }
  return %result : i32
}

func.func @gcd(%x: i64, %y: i64) -> (i64, i1) {
  %zero = arith.constant 0 : i64
  %is_ordered = arith.cmpi sge, %x, %y : i64
  cf.cond_br %is_ordered, ^test(%x, %y : i64, i64), ^test(%y, %x : i64, i64)
^done:
  return %a, %is_ordered : i64, i1
^step:
  %rest = arith.remsi %a, %b : i64
  cf.br ^test(%b, %rest : i64, i64)
^test(%a: i64, %b: i64):
  %is_done = arith.cmpi eq, %b, %zero : i64
  cf.cond_br %is_done, ^done, ^step
}

func.func @collatz(%start: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %three = arith.constant 3 : i32
  %result:2 = scf.while (%n = %start, %steps = %zero) : (i32, i32) -> (i32, i32) {
    %goes_on = arith.cmpi ne, %n, %one : i32
    scf.condition(%goes_on) %steps, %n : i32, i32
  } do {
  ^bb0(%steps: i32, %n: i32):
    %is_odd = arith.trunci %n : i32 to i1
    %triple = arith.muli %n, %three : i32
    %up = arith.addi %triple, %one : i32
    %down = arith.shrui %n, %one : i32
    %next = arith.select %is_odd, %up, %down : i32
    %more = arith.addi %steps, %one : i32
    scf.yield %next, %more : i32, i32
  }
  return %result#0 : i32
}

func.func @main() {
  %one = arith.constant 1 : i32
  %n = arith.constant 27 : i32
  %ten = arith.constant 10 : i32
  %f = call @fibonacci(%ten) : (i32) -> i32
  vector.print %f : i32
  %pair:2 = scf.for %i = %one to %ten step %one iter_args(%a = %one, %b = %one) -> (i32, i32) : i32 {
    %sum = arith.addi %a, %b : i32
    scf.yield %b, %sum : i32, i32
  }
  %agree = arith.cmpi eq, %pair#0, %f : i32
  cf.assert %agree, "the two ways disagree"
  %x = arith.constant 84 : i64
  %y = arith.constant 360 : i64
  %g:2 = call @gcd(%x, %y) : (i64, i64) -> (i64, i1)
  vector.print %g#0 : i64
  vector.print %g#1 : i1
  %steps = call @collatz(%n) : (i32) -> i32
  vector.print %steps : i32

  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  scf.parallel (%i, %j) = (%c1, %c2) to (%c4, %c4) step (%c2, %c1) {
    %k = arith.muli %i, %j : index
    vector.print %k : index
  }
  return
}

// Output:
// 55
// 12
// 0
// 111
// 2
// 3
// 6
// 9
