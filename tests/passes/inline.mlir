// RUN: toyc %s --inline | FileCheck %s --implicit-check-not=@twice

func.func private @twice(%x: i32) -> i32 {
  %y = arith.addi %x, %x : i32
  return %y : i32
}

// CHECK-LABEL: @recursive(
// CHECK-NEXT: arith.addi
// CHECK-NEXT: call @recursive
func.func @recursive(%x: i32) -> i32 {
  %y = call @twice(%x) : (i32) -> i32
  %z = call @recursive(%y) : (i32) -> i32
  return %z : i32
}

func.func private @uses_stack() {
  %cell = memref.alloca() : memref<i32>
  return
}

// CHECK-LABEL: @branching(
// CHECK: call @uses_stack
func.func @branching() {
  cf.br ^again
^again:
  call @uses_stack() : () -> ()
  cf.br ^again
}

// In a loop, a stack buffer would be made anew each time and never given back.
// CHECK-LABEL: @loop(
// CHECK-NEXT: memref.alloca
// CHECK-NEXT: affine.for
// CHECK-NEXT: call @uses_stack
func.func @loop() {
  call @uses_stack() : () -> ()
  affine.for %i = 0 to 1000000 {
    func.call @uses_stack() : () -> ()
  }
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
