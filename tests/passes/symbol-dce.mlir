// RUN: toyc %s --symbol-dce | FileCheck %s --implicit-check-not=@circle

func.func private @circle() {
  call @circle() : () -> ()
  return
}

// CHECK: func.func private @called
func.func private @called()

// CHECK: func.func private @named_by_unknown_op
func.func private @named_by_unknown_op()

func.func @root() {
  call @called() : () -> ()
  "other.launch"() {kernel = @named_by_unknown_op} : () -> ()
  return
}

// -----

// An unknown op may use any symbol that it mentions.
// CHECK: func.func private @in_syntax
// CHECK: func.func private @in_attribute
func.func private @in_syntax() { return }
func.func private @in_attribute() { return }
func.func @launches() {
  mine.launch @in_syntax
  "mine.launch"() {targets = [#mine.target<@in_attribute>]} : () -> ()
  return
}
