// RUN: toyc %s --convert-toy-to-arith | FileCheck %s
// RUN: not toyc %s -emit=mlir-llvm 2>&1 | FileCheck %s --check-prefix=FULL

!word = !toy.int<32>

// CHECK-LABEL: func.func @sum(%arg0: i32) -> i32
// CHECK-COUNT-2: arith.addi
// CHECK-NEXT: return
toy.func @sum(%a: !word) -> !word {
  %r = toy.add %a, %a, %a : !word
  toy.ret %r : !word
}

// An op that is not converted keeps its types, with a cast on each side.
// CHECK-LABEL: func.func @partial(%arg0: i32) -> i32
// CHECK-NEXT: %[[SUM:.*]] = call @sum(%arg0) : (i32) -> i32
// CHECK-NEXT: %[[OLD:.*]] = builtin.unrealized_conversion_cast %[[SUM]] : i32 to !toy.int<32>
// CHECK-NEXT: %[[MADE:.*]] = "other.op"(%[[OLD]])
// CHECK-NEXT: %[[NEW:.*]] = builtin.unrealized_conversion_cast %[[MADE]] : !toy.int<32> to i32
// CHECK-NEXT: return %[[NEW]]
// FULL: error: {{.*}} 'other.op'
toy.func @partial(%a: !word) -> !word {
  %0 = toy.call @sum(%a) : (!word) -> !word
  %1 = "other.op"(%0) : (!word) -> !word
  toy.ret %1 : !word
}
