// RUN: toyc %s --pool-buffers | FileCheck %s

!block = memref<1048576xi8>

// Three buffers need the room of two. The one that is returned keeps its own allocation.
// CHECK-LABEL: @chain(
// CHECK-NEXT: %[[POOL:.*]] = memref.alloc() {{.*}} : memref<2097152xi8>
// CHECK-NEXT: %[[RESULT:.*]] = memref.alloc() : memref<1048576xi8>
// CHECK-COUNT-2: memref.view %[[POOL]]
// CHECK: memref.dealloc %[[POOL]]
// CHECK-NEXT: return %[[RESULT]]
func.func @chain(%input: !block) -> !block {
  %a = memref.alloc() : !block
  %b = memref.alloc() : !block
  %c = memref.alloc() : !block
  %result = memref.alloc() : !block
  memref.copy %input, %a : !block to !block
  memref.copy %a, %b : !block to !block
  memref.copy %b, %c : !block to !block
  memref.copy %c, %result : !block to !block
  memref.dealloc %a : !block
  memref.dealloc %b : !block
  memref.dealloc %c : !block
  return %result : !block
}

// What a later block uses lives to the one exit, and is viewed where it is used.
// CHECK-LABEL: @branching(
// CHECK-NEXT: %[[POOL:.*]] = memref.alloc() {{.*}} : memref<3145728xi8>
// CHECK: ^bb1:
// CHECK: memref.view %[[POOL]]
// CHECK: ^bb2:
// CHECK-NEXT: memref.dealloc %[[POOL]]
// CHECK-NEXT: return
func.func @branching(%input: !block, %go: i1) {
  %a = memref.alloc() : !block
  %b = memref.alloc() : !block
  %c = memref.alloc() : !block
  memref.copy %input, %a : !block to !block
  memref.copy %a, %b : !block to !block
  memref.copy %b, %c : !block to !block
  cf.cond_br %go, ^again, ^end
^again:
  memref.copy %a, %input : !block to !block
  cf.br ^end
^end:
  memref.dealloc %a : !block
  memref.dealloc %b : !block
  memref.dealloc %c : !block
  return
}
