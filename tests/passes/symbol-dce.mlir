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
