// RUN: toyc %s --prepare-entry | FileCheck %s
// RUN: toyc %s --prepare-entry -e other | FileCheck %s --check-prefix=OTHER
// RUN: not toyc %s --prepare-entry -e takes 2>&1 | FileCheck %s --check-prefix=PARAMETERS
// RUN: not toyc %s --prepare-entry -e absent 2>&1 | FileCheck %s --check-prefix=ABSENT

// CHECK-LABEL: func.func @main() {
// CHECK: toy.print_result %{{.*}} : i32
// CHECK-NEXT: return{{$}}
func.func @main() -> i32 {
  %x = arith.constant 1 : i32
  return %x : i32
}

// OTHER: func.func @main_of_source() -> i32
// OTHER: func.func @main() {
// OTHER-NEXT: call @other()
func.func @other() {
  return
}

// PARAMETERS: error: a program cannot start with 'takes', since it has parameters
// ABSENT: error: there is no function 'absent' to start with; -e can name another: 'main', 'other'
func.func @takes(%x: i32) {
  return
}
