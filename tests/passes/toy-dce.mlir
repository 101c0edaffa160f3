// RUN: toyc %s --toy-dce | FileCheck %s --implicit-check-not=toy.sub

toy.func private @effect(i32) -> i32

// CHECK-LABEL: @nested(
// CHECK-NEXT: %[[INSIDE:.*]] = toy.add %arg0, %arg0
// CHECK-NEXT: %[[UNKNOWN:.*]] = toy.const 7
// CHECK-NEXT: arith.muli
// CHECK-NEXT: scf.if
// CHECK-NEXT: toy.call @effect(%[[INSIDE]])
// CHECK: "other.use"(%[[UNKNOWN]])
func.func @nested(%x: i32, %flag: i1) {
  %used_inside = toy.add %x, %x : i32
  %used_by_dead = toy.sub %x, %x : i32
  %used_by_unknown = toy.const 7 : i32
  %not_ours = arith.muli %x, %x : i32
  scf.if %flag {
    %dead = toy.sub %used_by_dead, %x : i32
    %unused = toy.call @effect(%used_inside) : (i32) -> i32
  }
  "other.region"() ({
    "other.use"(%used_by_unknown) : (i32) -> ()
  }) : () -> ()
  return
}
